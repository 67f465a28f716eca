// For `make bench`: times each game in WebAssembly against the native program on one thread.
import { readFileSync } from "node:fs";
import { inWasm, natively } from "./programs.mjs";

const NATIVE_SECONDS = 0.3;
const TURNS = 5;

async function secondsOf(program, line, files) {
  const start = performance.now();
  const { status, errors } = await program(line, files);
  if (status !== 0) throw new Error(`${line}: ${errors}`);
  return (performance.now() - start) / 1000;
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

async function measure(scenario, files = {}) {
  const run = (games) => `run ${scenario} --games ${games} -q`;
  let games = 1000;
  while ((await secondsOf(natively, run(games), files)) < NATIVE_SECONDS) games *= 2;
  await secondsOf(inWasm, run(games), files); // the engine optimises what it has seen run
  const ratios = [];
  for (let turn = 0; turn < TURNS; turn++) {
    const native = await secondsOf(natively, run(games), files);
    ratios.push((await secondsOf(inWasm, run(games), files)) / native);
  }
  console.log(`${scenario.padEnd(20)} ${median(ratios).toFixed(1).padStart(5)} times as long`);
}

console.log(`\nIn WebAssembly, under Node ${process.version}`);
for (const { name } of JSON.parse(natively("list --format json").output).rulesets)
  await measure(name);
await measure("heliograph.lua", {
  "heliograph.lua": readFileSync("src/games/heliograph/heliograph.lua", "utf8"),
});
