// The page's main jobs, bad input, and the same bytes as the native program.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ADDRESS, inEachBrowser, pageBytes } from "./driver.mjs";

const visiting = inEachBrowser();
const linkOf = (work) => `${ADDRESS}#${gzipSync(JSON.stringify(work)).toString("base64url")}`;
// A link to so few games that the page is soon done with them.
const briefly = (scenario, games) =>
  linkOf({
    format: 1,
    scenario,
    view: "run",
    files: [],
    edits: [[scenario, { changes: [], options: [["games", String(games)]] }]],
  });
const QUICK = { at: briefly("heliograph", 200) };
const QUICK_IN_ONE = { ...QUICK, one: true };
const DUEL = `rules { title = "A duel", params = { { name = "skill", default = 4, help = "To hit" } } }
function play(p)
  end_turn()
  return d6() >= p.skill and "win_a" or "win_b"
end
`;

test("the page is under 4 MB, and holds its licences", () => {
  assert.ok(pageBytes().length < 4e6);
  for (const name of ["Lua", "cJSON", "@observablehq/plot", "@codemirror/view"])
    assert.ok(pageBytes().includes(`== ${name} ==`), name);
});

visiting(
  "it opens on Heliograph's odds, which follow a change and survive a reload",
  async (visit) => {
    assert.match(await visit.text(".verdict"), /^The Jocks hold the hill in 8[34]\.\d% of games/);
    assert.equal(await visit.count("#answer figure svg"), 1);
    await visit.page.focus("#value-jocks");
    await visit.page.keyboard.press("ArrowDown");
    await visit.settled();
    const verdict = await visit.text(".verdict");
    assert.match(verdict, /in (69|70)\.\d% of games/);
    assert.equal(await visit.assertSameBytes(), "muster run heliograph --set jocks=3");
    assert.equal(
      await visit.saved("scenario.json"),
      visit.natively("muster new heliograph --set jocks=3"),
    );
    await visit.go();
    assert.equal(await visit.text(".verdict"), verdict);
    await visit.press("Back to 4");
    assert.equal(await visit.copied("Copy command"), "muster run heliograph");
  },
);

visiting(
  "every game and a rules file give the native program's bytes",
  async (visit) => {
    const { rulesets } = JSON.parse(visit.natively("muster list --format json"));
    for (const { name } of rulesets) {
      await visit.follow(briefly(name, 500));
      const { title } = JSON.parse(visit.natively(`muster __form ${name}`));
      assert.equal(await visit.text("#parameters h2"), title);
      assert.equal(await visit.assertSameBytes(), `muster run ${name} --games 500`);
    }
    await visit.press("Your own rules", { wait: false });
    await visit.enter("start-from", "heliograph");
    await visit.press("Begin a new file");
    assert.equal(await visit.assertSameBytes(), "muster run my-heliograph.lua --games 2000");
  },
  QUICK,
);

visiting(
  "each question has its words, its chart and its bytes, and fits a phone",
  async (visit) => {
    await visit.page.setViewport({ width: 390, height: 800 });
    const questions = [
      ["Fair value", "Find it", /Nearest to an even game: jocks=2/],
      ["Sweep", "Draw it", /How often the Jocks hold the hill/],
      ["Audit", "Audit it", /victory=nco_standing/],
      ["Best tactics", "Search", /the Jocks hold the hill in/],
      ["Timeline", null, /Lead changes/],
      ["Replay", "odds", /At the start: Jocks win/],
      ["Dice", null, /2d6\+1/],
    ];
    for (const [tab, button, words] of questions) {
      await visit.press(tab);
      if (button === "odds") await visit.page.$eval("#ask-odds", (box) => box.click());
      else if (button) await visit.press(button);
      await visit.settled();
      assert.match(await visit.text(), words);
      assert.ok((await visit.count("#answer figure svg")) > 0, tab);
      assert.ok(!(await visit.overflows()), tab);
      await visit.assertSameBytes();
    }
    await visit.enter("ask-notation", "40d20");
    assert.match(await visit.text(), /“Show everything” gives each/); // a control, and no option
    await visit.page.click("#ask-details");
    await visit.settled();
    assert.equal(await visit.assertSameBytes(), "muster dice 40d20 --details");
  },
  { at: briefly("heliograph", 1000) },
);

visiting(
  "the chart of a fair value has the figures of its words, and both sides if there are draws",
  async (visit) => {
    const heightsOf = (colour) =>
      visit.page.$eval(
        "#answer figure svg",
        (svg, colour) =>
          [...svg.querySelectorAll("circle")]
            .filter((dot) => dot.closest("[fill]").getAttribute("fill") === `var(--${colour})`)
            .map((dot) => svg.scale("y").invert(dot.cy.baseVal.value).toFixed(3)),
        colour,
      );
    await visit.open({ "duel.lua": DUEL.replace("return", 'return d6() == 1 and "draw" or') });
    await visit.enter("value---games", "500", { wait: false });
    await visit.press("Fair value");
    await visit.enter("ask-values", "3..5", { wait: false });
    await visit.press("Find it");
    const { results } = JSON.parse(await visit.saved("tune-result.json"));
    const ratesOf = (outcome) => results.map(({ outcomes }) => outcomes[outcome].rate.toFixed(3));
    assert.equal(results.length, 3);
    assert.deepEqual(await heightsOf("side-a"), ratesOf("win_a"));
    assert.deepEqual(await heightsOf("side-b"), ratesOf("win_b"));
  },
  QUICK_IN_ONE,
);

visiting(
  "parameters can be searched, and lists and maps edited",
  async (visit) => {
    await visit.open({ "mine.json": '{ "extends": "macduff-junior", "games": 200 } // a comment' });
    await visit.enter("search", "stretcher teams");
    const found = await visit.count(".group .field");
    assert.ok(found > 0 && found < 10);
    await visit.enter("value-army_a.infantry.count", "6");
    assert.equal(
      await visit.copied("Copy command"),
      "muster run mine.json --set army_a.infantry.count=6",
    );
    await visit.press("Add a row", { within: '[data-path="army_b"]' });
    await visit.enter("value-map", (await visit.value("value-map")).replace("....", "TTTT"));
    assert.match(await visit.assertSameBytes(), /^muster run changed\.json --set/);
    const { params } = JSON.parse(await visit.saved("run-result.json")).results[0];
    assert.equal(params.army_b.at(-1).name, "new");
    assert.match(params.map.join(), /TTTT/);
    assert.match(await visit.text(), /The table/);
  },
  QUICK_IN_ONE,
);

visiting(
  "a wrong value is explained beside its field, and a mistake in Lua at its line",
  async (visit) => {
    await visit.enter("value-jocks", "0");
    assert.match(
      await visit.text('[data-path="jocks"] .fault'),
      /must be a whole number from 1 to 200/,
    );
    assert.equal(await visit.count("#answer.stale"), 1);
    await visit.open({ "duel.lua": DUEL.replace("d6()", "d6x()") });
    assert.match(await visit.text("#trouble"), /duel\.lua:4:/);
    assert.match(await visit.text(".cm-line:has(.cm-lintRange-error)"), /d6x\(\)/);
    await visit.page.click(".cm-line:has(.cm-lintRange-error)");
    await visit.page.keyboard.press("End");
    for (let i = 0; i < '() >= p.skill and "win_a" or "win_b"'.length; i++)
      await visit.page.keyboard.press("ArrowLeft");
    await visit.page.keyboard.press("Backspace");
    await visit.settled();
    assert.match(await visit.text(".verdict"), /in (49|50)\.\d% of games/);
    assert.equal(await visit.count(".cm-lintRange-error"), 0);
    assert.match(await visit.text('[data-path="skill"]'), /To hit/);
    await visit.open({ "notes.txt": "words", "broken.json": '{ "ruleset": ' });
    assert.match(await visit.text("dialog"), /notes\.txt is not a scenario/);
    assert.match(await visit.text("#trouble"), /broken\.json:1:/);
    await visit.press("Dice");
    assert.match(await visit.text(), /2d6\+1/);
    await visit.press("Odds");
    assert.match(await visit.text("#trouble"), /broken\.json:1:/);
  },
  QUICK,
);

visiting(
  "a long run shows its progress and stops, and the page goes on",
  async (visit) => {
    await visit.enter("value---games", "1e11", { wait: false });
    await visit.page.waitForFunction(() =>
      /[\d,]+ games/.test(document.getElementById("status").innerText),
    );
    await visit.press("Stop");
    assert.match(await visit.text("#trouble"), /Stopped/);
    await visit.enter("value---games", "1234");
    assert.match(await visit.text(), /1,234 games, seed 1/);
  },
  QUICK,
);

visiting(
  "the answer stays busy when play ends while a change is waiting",
  async (visit) => {
    await visit.enter("value---games", "1e11", { wait: false });
    await visit.page.waitForSelector("#status.playing");
    const changeAndStop = (games) => {
      games.value = "300";
      games.dispatchEvent(new Event("input"));
      document.getElementById("stop").click();
      return document.getElementById("answer").ariaBusy;
    };
    assert.equal(await visit.page.$eval("#value---games", changeAndStop), "true");
    await visit.settled();
    assert.match(await visit.text(), /300 games, seed 1/);
  },
  QUICK_IN_ONE,
);

visiting(
  "a changed value can be varied, and a bad table or link costs neither table nor play",
  async (visit) => {
    await visit.enter("value-jocks", "3", { wait: false });
    await visit.press("Sweep");
    await visit.press("Draw it"); // which varies the value that was just changed
    assert.equal(await visit.text("#trouble"), "");
    await visit.open({ "good.csv": "Watch turns,JOCKS\n3,4\n5,6\n" }); // and so does this
    assert.equal(await visit.text("#trouble"), "");
    await visit.enter("ask-path2", "victory", { wait: false });
    const command = await visit.copied("Copy command");
    await visit.hold("sweep");
    await visit.press("Draw it", { wait: false });
    await visit.held();
    await visit.page.evaluate(() => window.release([])); // so that this play never ends
    await visit.follow(`${ADDRESS}#abc`, { wait: false });
    await visit.page.waitForSelector("dialog[open]");
    await visit.close();
    await visit.open({ "bad.csv": "joks\n3\n" }, { wait: false });
    await visit.page.waitForSelector("dialog[open], #trouble .trouble");
    assert.match(await visit.text(".kept"), /good\.csv/);
    assert.match(await visit.text("dialog"), /bad\.csv:1:1: heliograph has no parameter "joks"/);
    await visit.close();
    assert.equal(await visit.count("#status.playing"), 1);
    assert.equal(await visit.copied("Copy command"), command);
  },
  QUICK_IN_ONE,
);

visiting(
  "play that was stopped at its very end is not taken for the same play begun again",
  async (visit) => {
    await visit.hold("run", "__layout");
    await visit.enter("value---seed", "2", { wait: false });
    await visit.page.waitForFunction(() => window.held.length === 2, { polling: 20 });
    const playOut = () =>
      new Promise((resolve) => {
        const run = window.held.find(([, { words }]) => words[0] === "run");
        run[0].addEventListener("message", ({ data }) => data.written && resolve());
        window.release([run]);
        window.layout = window.held.filter((each) => each !== run);
      });
    await visit.page.evaluate(playOut);
    await visit.hold("run");
    await visit.press("Stop", { wait: false });
    await visit.press("Play again", { wait: false });
    await visit.page.evaluate(() => window.release(window.layout));
    await visit.saved("scenario.json"); // which waits its turn behind the layout
    assert.equal(await visit.count("#status.playing"), 1);
    await visit.release();
    assert.match(await visit.text(), /5 games, seed 2/);
  },
  { one: true, at: briefly("macduff-junior", 5) },
);

visiting(
  "nothing is lost or mixed up while a file is being read",
  async (visit) => {
    await visit.open({ "duel.lua": DUEL });
    await visit.enter("value---games", "50", { wait: false });
    await visit.hold("__form");
    await visit.page.type(".cm-content", "\n");
    await visit.enter("start-from", "starter", { wait: false });
    await visit.enter("value-skill", "2", { wait: false });
    await visit.page.focus("#start-from");
    await visit.release();
    assert.equal(await visit.value("start-from"), "starter");

    await visit.hold("__form");
    await visit.open({ "duel.lua": DUEL.replace("A duel", "Newer") }, { wait: false });
    await visit.held();
    await visit.page.type(".cm-content", " ");
    await visit.enter("value---games", "50", { wait: false });
    await visit.release();
    assert.equal(await visit.text("#parameters h2"), "Newer");

    await visit.follow(QUICK.at);
    await visit.hold("__form");
    await visit.enter("scenario", "duel-2.lua", { wait: false });
    await visit.press("Copy command", { wait: false });
    await visit.release();
    await visit.page.waitForSelector("#copied");
    assert.equal(await visit.value("copied"), "muster run duel-2.lua --set skill=2 --games 50");
  },
  QUICK_IN_ONE,
);

visiting(
  "a link holds the whole question, and costs the user no file",
  async (visit) => {
    await visit.open({ "duel.lua": DUEL });
    await visit.enter("value-skill", "2");
    await visit.enter("value---games", "700");
    await visit.press("Sweep");
    await visit.enter("ask-values", "2..3");
    const [link, command] = [await visit.copied("Copy link"), await visit.copied("Copy command")];
    await visit.page.evaluate(() => localStorage.clear());
    await visit.go(QUICK.at);
    await visit.open({ "duel.lua": DUEL.replace("A duel", "My own") });
    await visit.follow(link);
    assert.equal(await visit.copied("Copy command"), command);
    await visit.enter("scenario", "duel-2.lua");
    assert.equal(await visit.text("#parameters h2"), "My own");
  },
  QUICK,
);

visiting(
  "a table of points, links and counts are played, kept and put away",
  async (visit) => {
    await visit.page.click("#links summary");
    await visit.enter("value-shield_chance", "0.1", { wait: false });
    await visit.press("Add a link", { wait: false });
    await visit.enter("link-1-name", "shield_chance", { wait: false });
    await visit.enter("link-1-text", "joks/10");
    assert.match(await visit.text("#links .fault"), /"joks".* The form .*lists them/);
    await visit.enter("link-1-text", "jocks/10", { wait: false });
    assert.equal(await visit.count('.linked[data-path="shield_chance"]'), 1);
    for (const [i, name] of ["won", "lost"].entries()) {
      await visit.press("Add a count", { wait: false });
      await visit.enter(`count-${i + 1}-name`, name, { wait: false });
      await visit.enter(`count-${i + 1}-text`, i ? "not won" : "win_a");
    }
    const options = "--link shield_chance=jocks/10 --count won:win_a --count 'lost:not won' ";
    assert.equal(
      await visit.saved("scenario.json"),
      visit.natively(`muster new heliograph ${options} --games 200`),
    );
    const table = "\ufeffjocks;victory\r\n3;any_standing\r\n5;nco_standing\r\n";
    await visit.open({ "design.csv": Buffer.from(table, "utf16le") });
    assert.equal(await visit.count("#answer figure svg"), 3);
    const command = `muster sweep heliograph ${options}--points design.csv --games 200`;
    assert.equal(await visit.assertSameBytes(), command);
    const [link, result] = [
      await visit.copied("Copy link"),
      await visit.saved("sweep-result.json"),
    ];
    await visit.go();
    assert.match(await visit.text(".kept"), /design\.csv/);
    await visit.page.evaluate(() => localStorage.clear());
    await visit.go(link);
    assert.equal(await visit.copied("Copy command"), command);
    await visit.open({ "old.json": result });
    assert.match(await visit.text(".checked"), /same figures as old\.json/);
    assert.equal(await visit.value("count-2-text"), "not won");
    await visit.press("Put the table away");
    await visit.press("Remove", { within: "#links" });
    assert.match(
      await visit.copied("Copy command"),
      /json --count won\S+ --count '.*' --vary jocks/,
    );
    await visit.press("Replay");
    await visit.enter("ask-find", "won");
    await visit.press("Remove", { within: "#counts" });
    assert.equal(await visit.count("#ask-game"), 1);
  },
  QUICK_IN_ONE,
);

// The page made this link. Never change it: one that was sent out must open for ever.
const FORMAT_2 =
  "H4sIAAAAAAAAA12P0W6DMAxF_8WPU4RYq-0BaV_SIpQGAx7BTpMAQmj_vkCLtE7KQ-7xzVG8QiN-0BGKk4JgkLUngQI6tCSt164DBRPhnFiYEV2KDVkMUFxKBVhT3K6XlwcrmE5ze5TERRJ-1Fo9JKzglOdQqgt4dFYvWUNcJ3ofyfQ7jyNjFrVvMR78K8_eoUw-S9w_bHoYpHJCHDfnt5g-vJ33jpGRnz-zEjbHTFzd9lmPLu6T50IrRH2zmBDUGKjlzITp8KmJTBS_XPmsNC9ViJpr4vbKH4qN_Mmf_zK8rF7-lPv5BVAVYwBxAQAA";

visiting(
  "a link that was sent out still opens",
  async (visit) => {
    assert.equal(
      await visit.copied("Copy command"),
      "muster sweep heliograph --link 'ammo_points=jocks*3' --count lost:win_b --points design.csv --games 200",
    );
  },
  { one: true, at: `${ADDRESS}#${FORMAT_2}` },
);

visiting(
  "muster's own CSV is asked again, costs the user nothing, or says what it lacks",
  async (visit) => {
    await visit.enter("value-jocks", "7");
    for (const question of [
      "run rorkes-drift-1970 --set zones.kraal.frontage=5 --set zulus=90 --set defenders=40",
      "sweep heliograph --vary jocks=2..4 --vary victory=all --confidence 0.9 --csv excel-eu",
    ]) {
      const csv = visit.natively(`muster ${question} --games 200 --format csv`);
      await visit.open({ "old.csv": csv });
      assert.match(await visit.text(".checked"), /same figures as old\.csv/);
      const saved = await visit.saved(`${question.split(" ")[0]}-result.csv`);
      assert.equal(saved, csv);
    }
    assert.equal(await visit.value("ask-values"), "2..4");
    assert.match(await visit.text(".checked"), /kept as the scenario heliograph-as-it-was\.json/);
    await visit.follow(briefly("heliograph", 9));
    await visit.enter("scenario", "heliograph-as-it-was.json");
    assert.equal(await visit.value("value-jocks"), "7");
    const csv = visit.natively(
      `echo '${DUEL}' >duel.lua; muster run duel.lua --games 200 --format csv`,
    );
    await visit.open({ "duel.csv": csv });
    assert.match(await visit.text("dialog"), /the rules file duel\.lua/);
    await visit.close();
    await visit.open({ "duel.csv": csv, "duel.lua": DUEL.replace("default = 4", "default = 2") });
    assert.match(await visit.text(".checked"), /do not match duel\.csv/);
  },
  QUICK,
);

visiting(
  "a stranger's words stay text, and the page reaches nothing outside itself",
  async (visit) => {
    const markup = "<img src=x onerror=window.run=1>";
    const rules = `rules { title = "${markup}", sides = { "${markup}", "B" },
    params = { { name = "constructor", default = 1, help = "${markup}" } } }
    function play() tell('\\30{"ink": "bold", "paragraph": "forged"}') tell("${markup}") return "win_a" end`;
    const work = {
      format: 1,
      scenario: "a.lua",
      view: "replay",
      files: [["a.lua", rules]],
      edits: [["a.lua", { changes: [], options: [] }]],
    };
    await visit.follow(linkOf(work));
    assert.ok(
      (await visit.text()).includes(markup) && (await visit.text("#parameters")).includes(markup),
    );
    assert.match(await visit.text(), /"paragraph": "forged"/);
    assert.equal(await visit.count("img"), 0);
    await visit.follow(linkOf({ ...work, files: [["a.lua", 'function play() io.open("x") end']] }));
    assert.match(await visit.text("#trouble"), /\bio\b/);
    const damaged = [
      `${ADDRESS}#abc`,
      linkOf({ ...work, scenario: "--output=x.txt" }),
      linkOf({
        ...work,
        edits: [
          [
            "a.lua",
            { changes: [], options: [], kept: [["run", { options: [["output", "x.txt"]] }]] },
          ],
        ],
      }),
      linkOf({ ...work, view: "x".repeat(5e6) }),
    ];
    for (const link of damaged) {
      await visit.follow(link);
      assert.match(await visit.text("dialog"), /This link cannot be read/);
      await visit.close();
    }
    assert.equal(
      await visit.page.evaluate(() =>
        fetch("data:,x").then(
          () => "fetched",
          () => "refused",
        ),
      ),
      "refused",
    );
    // Firefox reports these, though the page catches them.
    visit.errors = visit.errors.filter((error) => !/ReadableStream|Security-Policy/.test(error));
  },
  QUICK,
);

visiting(
  "rules can be pasted, and a quick change of tab still reads them",
  async (visit) => {
    await visit.press("Your own rules");
    assert.equal(await visit.text(), "");
    const paste = (editor, text) => {
      const event = new Event("paste", { bubbles: true, cancelable: true });
      editor.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
      document.getElementById("view-run").click();
    };
    await visit.page.$eval(".cm-content", paste, DUEL);
    await visit.settled();
    assert.equal(await visit.text("#parameters h2"), "A duel");
    assert.equal(await visit.copied("Copy command"), "muster run my-rules.lua");
  },
  QUICK_IN_ONE,
);

visiting(
  "two tabs keep each other's files",
  async (visit) => {
    const other = await visit.page.browser().newPage();
    other.setDefaultTimeout(visit.page.getDefaultTimeout());
    await other.goto(ADDRESS);
    await other.waitForSelector(".verdict");
    await visit.page.bringToFront();
    await visit.open({ "duel.lua": DUEL });
    await other.bringToFront();
    await other.waitForSelector('#scenario [value="duel.lua"]');
    await other.click("#view-dice");
    await other.close();
    await visit.go();
    assert.equal(await visit.count('#scenario [value="duel.lua"]'), 1);
  },
  QUICK,
);

visiting(
  "a result in JSON opens on its question, and the same answer",
  async (visit) => {
    const questions = {
      tune: "tune heliograph --vary jocks=1..3",
      sweep: "sweep heliograph --vary jocks=2..3 --vary victory=all --games 200",
      audit: "audit heliograph --kind tactic --games 200",
      best: "best heliograph --side a --games 100",
      dice: "dice 3d6 vs d20",
    };
    const figures = (json) => {
      const { results, tune, audit, best, dice } = JSON.parse(json);
      return [results?.map(({ outcomes }) => outcomes), tune, audit, best, dice];
    };
    for (const [name, question] of Object.entries(questions)) {
      const result = visit.natively(`muster ${question} --format json`);
      await visit.open({ [`${name}.json`]: result });
      assert.deepEqual(figures(await visit.saved(`${name}-result.json`)), figures(result), name);
    }
    const result = visit.natively(
      "muster timeline heliograph --set jocks=3 --after 5 --games 900 --format json",
    );
    await visit.open({ "old.json": result });
    assert.equal(await visit.value("value-jocks"), "3");
    assert.deepEqual(
      JSON.parse(await visit.saved("timeline-result.json")).position,
      JSON.parse(result).position,
    );
    await visit.open({ "old.json": result.replace('"mean": ', '"mean": 9') });
    assert.match(await visit.text(".checked"), /do not match old\.json/);
    await visit.open({ "released.json": readFileSync("tests/released/results/tune-for.json") });
    assert.match(await visit.text(".checked"), /older muster/);
    assert.match(
      await visit.copied("Copy command"),
      /--where 'turns>=5' --for ammo_points=0,3 --target win_a=0\.6/,
    );
    await visit.open({ "damaged.json": '{ "dice": [null] }' });
    assert.match(await visit.text("dialog"), /damaged\.json could not be read/);
  },
  QUICK_IN_ONE,
);
