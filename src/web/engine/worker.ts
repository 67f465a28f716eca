// Runs each command in a fresh copy of the program, with a folder that exists only in memory.
import { MARK, type Job, type Outcome, type Progress, type Request } from "./messages";

interface Program {
  callMain(words: string[]): void;
  ENV: Record<string, string>;
  FS: {
    mkdir(path: string): void;
    chdir(path: string): void;
    readdir(path: string): string[];
    writeFile(path: string, contents: string | Uint8Array): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
  };
}

// Emscripten's script comes before this one.
declare function createMuster(settings: object): Promise<Program>;

const FAILED = 1;
let compiled: Promise<WebAssembly.Module>;

async function start(outcome: Outcome): Promise<Program> {
  const module = await compiled;
  return createMuster({
    thisProgram: "muster",
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) {
      done(new WebAssembly.Instance(module, imports));
      return {};
    },
    preRun: (program: Program) =>
      Object.assign(program.ENV, { MUSTER_WEB_PAGE: "1", NO_COLOR: "1" }),
    print: (line: string) => outcome.output.push(line),
    printErr(line: string) {
      if (line.startsWith(MARK)) postMessage(JSON.parse(line.slice(1)) as Progress);
      else if (line) outcome.errors.push(line);
    },
    onExit: (status: number) => (outcome.status = status),
  });
}

async function run(command: Job): Promise<Outcome> {
  const outcome: Outcome = { status: FAILED, output: [], errors: [], written: {} };
  try {
    const program = await start(outcome);
    program.FS.mkdir("/folder");
    program.FS.chdir("/folder");
    for (const [name, contents] of Object.entries(command.files))
      program.FS.writeFile(name, contents);
    program.callMain(command.words);
    for (const name of program.FS.readdir("."))
      if (!name.startsWith(".") && !(name in command.files))
        outcome.written[name] = program.FS.readFile(name);
  } catch (error) {
    outcome.status = FAILED;
    outcome.errors.push(`muster: this browser could not finish that: ${String(error)}`);
  }
  return outcome;
}

onmessage = async ({ data }: MessageEvent<Request>) => {
  if ("program" in data) compiled = WebAssembly.compile(data.program);
  else postMessage(await run(data));
};
