// For web.mk: bundle.mjs ENGINE-FOLDER LIBRARIES-FOLDER PAGE puts everything into one HTML file.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const [engine, libraries, page] = process.argv.slice(2);
const here = fileURLToPath(new URL(".", import.meta.url));
const read = (...path) => readFileSync(join(...path), "utf8");
const packages = new Set();

async function bundle(entry, constants = {}) {
  const define = Object.fromEntries(
    Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
  );
  const { outputFiles, metafile } = await build({
    absWorkingDir: here,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: ["chrome103", "firefox113", "safari16.4"],
    legalComments: "none",
    define,
  });
  for (const [path, { bytesInOutput }] of Object.entries(
    Object.values(metafile.outputs)[0].inputs,
  )) {
    const name = /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path);
    if (name && bytesInOutput > 0) packages.add(name[0]);
  }
  return outputFiles[0].text;
}

function licenceOfPackage(folder) {
  const file = readdirSync(join(here, folder)).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence to show`);
  return [folder.replace(/.*node_modules\//, ""), read(here, folder, file)];
}

function licences() {
  const emscripten = "/usr/share/doc/emscripten/copyright"; // it covers the C library too
  const lua = /\* Copyright \(C\)[^]*?SOFTWARE\.\n(?=\*{10})/.exec(read(libraries, "lua/lua.h"))[0];
  return [
    ["muster", read(here, "../../LICENSE")],
    ["cJSON", read(libraries, "cjson/LICENSE")],
    ["Lua", lua.replace(/^\* ?/gm, "")],
    ["Emscripten and musl", existsSync(emscripten) ? read(emscripten) : "The MIT licence."],
    ...[...packages].sort().map(licenceOfPackage),
  ]
    .map(([name, text]) => `== ${name} ==\n\n${text.trim()}\n`)
    .join("\n");
}

const examples = join(here, "../../examples");
const script = await bundle("main.ts", {
  WORKER_SCRIPT: `${read(engine, "engine.js")}\n${await bundle("engine/worker.ts")}`,
  EXAMPLES: Object.fromEntries(readdirSync(examples).map((name) => [name, read(examples, name)])),
});
if (/<!--|<\/script/i.test(script)) throw new Error("the script would end its own element");

const pieces = {
  style: await bundle("style.css"),
  script,
  hash: createHash("sha256").update(script).digest("base64"),
  engine: gzipSync(readFileSync(join(engine, "engine.wasm")), { level: 9 }).toString("base64"),
  licences: licences().replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};
writeFileSync(
  page,
  read(here, "index.html").replace(/\{\{(\w+)\}\}/g, (_, name) => pieces[name]),
);
