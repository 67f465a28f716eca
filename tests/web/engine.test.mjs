// The program as WebAssembly, without the page: it gives the native program's bytes, although its
// words have 32 bits and its C library is another, and it keeps Lua's sandbox.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { inWasm, natively } from "./programs.mjs";

async function assertSame(line, files, status = 0) {
  const outcome = await inWasm(line, files);
  assert.deepEqual(outcome, natively(line, files), line);
  assert.equal(outcome.status, status, `${line}: ${outcome.errors}`);
  assert.ok(outcome.output || outcome.errors, line);
  return outcome;
}

const assertSameFiles = (line, files, status) =>
  assertSame(`${line} -q -o a.json -o a.csv -o a.txt`, files, status);

const game = (body, params = "") => ({
  "game.lua": `rules { params = { ${params} } }\nfunction play(p)\n${body}\nreturn "draw" end\n`,
});

async function assertStopped(body, words, clock) {
  const { status, errors } = await inWasm("run game.lua --games 1 -q", game(body), clock);
  assert.equal(status, 2, body);
  assert.match(errors, /^muster: game\.lua:\d/, body);
  assert.match(errors, words, body);
}

const listed = JSON.parse(natively("list --format json").output);

test("every scenario has the same odds", async () => {
  for (const { name } of listed.scenarios) await assertSameFiles(`run ${name} --games 50`);
});

test("every game has the same form, timeline and replay", async () => {
  for (const { name } of listed.rulesets) {
    await assertSame(`__form ${name}`);
    await assertSameFiles(`timeline ${name} --games 200`);
    await assertSame(`replay ${name} --seed 4 --odds --games 200 -q`);
  }
});

test("every example and every game's Lua plays the same", async () => {
  const paths = [
    ...readdirSync("examples").map((name) => `examples/${name}`),
    ...listed.rulesets.map(({ name }) => `src/games/${name}/${name}.lua`),
    "tests/support/awkward.lua",
  ];
  for (const path of paths)
    await assertSameFiles("run game.lua --games 5", { "game.lua": readFileSync(path, "utf8") });
});

test("the analyses give the same answers", async () => {
  const coin = game(
    'if chance(p.luck) then return "win_a" else return "win_b" end',
    '{ name = "luck", default = 0.3, type = "chance" }',
  );
  await assertSameFiles("tune game.lua --vary luck=0..1 --games 300", coin);
  for (const line of [
    "tune rorkes-drift-1970 --vary zulus=20..1000 --games 300",
    "sweep heliograph --vary jocks=4..6 --vary watch_turns=2,5 --games 100",
    "audit heliograph --games 30",
    "best heliograph --games 20",
    "timeline heliograph --after 3 --games 1000",
    "run heliograph --games 3 --confidence 0.999 --seed 18446744073709551615",
    "dice 4d6kh3",
  ])
    await assertSameFiles(line);
  await assertSame("new simon-1985");
});

test("an audit reaches rulings beyond 2^32 combinations", async () => {
  const ruling = (_, i) => `{ name = "r${i}", default = false, kind = "ruling" }`;
  const files = game(
    'if d6() <= (p.r0 and 5 or 3) - (p.r1 and 2 or 0) then return "win_a" end',
    Array.from({ length: 36 }, ruling).join(),
  );
  await assertSameFiles("audit game.lua --games 30", files);
});

test("a grid of 2^32 points is refused", async () => {
  const wide = (name) => `{ name = "${name}", default = 1, min = 1, max = 99999 }`;
  const line = "sweep game.lua --vary x=1..65536 --vary y=1..65536";
  const { errors } = await assertSame(line, game("", [wide("x"), wide("y")].join()), 2);
  assert.match(errors, /too many points/);
});

test("numbers beyond 32 bits are not cut short", async () => {
  const body = `local text, far = "abc", (1 << 32) + 1
    tell("[%s] %d %s", text:sub(far), select("#", text:byte(far)), tostring(text:find("a", far)))`;
  assert.match((await assertSame("replay game.lua", game(body))).output, /\[\] 0 nil/);
  await assertSame("replay heliograph --game 4294967299");
  await assertSame("run heliograph --set jocks=4294967297", {}, 2);
});

test("keys keep their order, and no table is weak", async () => {
  const body = `local t, meta = {}, {}
    for i, key in ipairs { "b", {}, play, true, 0.5, "a", d6, 7 } do t[key] = i end
    for key, i in pairs(t) do tell("%s %d", tostring(key), i) end
    local weak = setmetatable({ {} }, meta)
    meta.__mode = "v"
    for i = 1, 100000 do local junk = { i } end
    tell(weak[1] and "kept" or "lost")`;
  assert.match((await assertSame("replay game.lua", game(body))).output, /kept/);
});

test("endless recursion is stopped, by whatever way it goes", async () => {
  for (const call of [
    "return 1 + f()",
    "pcall(f)",
    "xpcall(f, f)",
    "coroutine.wrap(f)()",
    'string.gsub("a", "a", f)',
    "table.sort({ 3, 2, 1 }, f)",
    'tell("%s", setmetatable({}, { __tostring = f }))',
  ])
    await assertStopped(`local function f() ${call} end f()`, /too deeply/);
  await assertStopped(`local x = ${"(".repeat(5000)}1${")".repeat(5000)}`, /nested too deep/);
});

test("steps and memory are limited, even within pcall", async () => {
  const endless = `while true do if false then local _ = 0 ${"+ 1 ".repeat(500)} end end`;
  await assertStopped(`pcall(function() ${endless} end)`, /300,000,000 steps/);
  await assertStopped('pcall(function() local s = "x" while true do s = s .. s end end)', /64 MB/);
});

test("work that steps cannot count is stopped by the clock", async () => {
  const hasty = { now: () => 200 * performance.now() };
  const body = `local a, b = ("x"):rep(1e5), ("x"):rep(1e5)
    for i = 1, 1e5 do local same = a == b end`;
  await assertStopped(body, /after 10 seconds/, hasty);
});
