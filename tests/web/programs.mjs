// Runs one command in the program's WebAssembly, or in the native program, and gives all that came of it.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

const MUSTER = process.env.MUSTER ?? resolve("build/muster");
const ENGINE = join(dirname(process.env.PAGE ?? "build/muster.html"), "web/engine");
const compiled = new WebAssembly.Module(readFileSync(`${ENGINE}.wasm`));
// The script expects a worker's globals.
const load = new Function(
  "self",
  "performance",
  `${readFileSync(`${ENGINE}.js`, "utf8")}; return createMuster;`,
);
const isWritten = (name, files) => !name.startsWith(".") && !(name in files);

export async function inWasm(line, files = {}, clock = performance) {
  const outcome = { status: null, output: "", errors: "", written: {} };
  const createMuster = load({ location: { href: "" } }, clock);
  const program = await createMuster({
    thisProgram: "muster",
    instantiateWasm: (imports, done) => (done(new WebAssembly.Instance(compiled, imports)), {}),
    preRun: (starting) => (starting.ENV.NO_COLOR = "1"),
    print: (text) => (outcome.output += `${text}\n`),
    printErr: (text) => (outcome.errors += `${text}\n`),
    onExit: (status) => (outcome.status = status),
  });
  program.FS.mkdir("/folder");
  program.FS.chdir("/folder");
  for (const [name, text] of Object.entries(files)) program.FS.writeFile(name, text);
  program.callMain(line.split(" "));
  for (const name of program.FS.readdir("."))
    if (isWritten(name, files))
      outcome.written[name] = program.FS.readFile(name, { encoding: "utf8" });
  return outcome;
}

export function natively(line, files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "muster-engine-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const env = { OMP_NUM_THREADS: "1", XDG_STATE_HOME: join(cwd, ".state") };
  const ran = spawnSync(MUSTER, line.split(" "), { cwd, env, encoding: "utf8" });
  const written = {};
  for (const name of readdirSync(cwd))
    if (isWritten(name, files)) written[name] = readFileSync(join(cwd, name), "utf8");
  rmSync(cwd, { recursive: true });
  return { status: ran.status, output: ran.stdout, errors: ran.stderr, written };
}
