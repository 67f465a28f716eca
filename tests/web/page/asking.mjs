// The questions, and the same bytes as the native program.
import assert from "node:assert/strict";
import { asking, briefly, DUEL, QUICK, visiting } from "./visits.mjs";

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
  "a question offers only what muster will accept of the scenario as it has been changed",
  async (visit) => {
    const offered = (id) =>
      visit.page.$$eval(`#${id} option`, (all) => all.map(({ value }) => value));
    const note = () => visit.text("#trouble .unanswered");
    assert.deepEqual(await offered("ask-side"), ["", "a"]);
    await visit.press("Sweep");
    assert.equal(await visit.value("ask-values"), "3..45:4");
    assert.ok(!(await offered("ask-path2")).includes("jocks"));
    await visit.enter("ask-path", "when_shot.wound_on");
    assert.equal(await visit.value("ask-values"), "1..5"); // 6 is refused, although 7 is not

    const linked = [["a.json", '{ "extends": "heliograph", "links": { "jocks": "ammo_points" } }']];
    await visit.follow(asking("a.json", "sweep", {}, { changes: [["jocks", "3"]] }, linked));
    assert.match(await visit.text(".verdict"), /How often/);
    const old = { "sweep.path": "jocks", "sweep.values": "500" };
    await visit.follow(asking("heliograph", "sweep", old, { links: [["jocks", "4"]] }));
    assert.equal(await visit.text("#trouble"), "");

    await visit.follow(
      asking("heliograph", "timeline", { "timeline.after": "1", "timeline.given": "strength_a=" }),
    );
    assert.match(await note(), /put a number after strength_a=/);
    await visit.follow(asking("heliograph", "replay", { "replay.find": "draw" }));
    assert.match(await note(), /^None of 20 games ended so/);
    await visit.follow(asking("a.lua", "best", {}, {}, [["a.lua", DUEL]]));
    assert.match(await note(), /no tactics/);
    await visit.press("Fair value");
    assert.equal(await visit.count("#ask-best-play"), 0);

    await visit.follow(asking("dice-battle", "sweep", {}, { changes: [["a.name", "Scots"]] }));
    assert.match(await visit.text("figcaption"), /^Scots win/);
    await visit.enter("ask-values", "4..5", { wait: false });
    await visit.press("Add a row", { within: '[data-path="b.units"]', wait: false });
    assert.equal(await visit.value("ask-path"), "b.units.spearmen.count"); // whose values those are
    await visit.press("Remove", { within: '[data-path="b.units"]', wait: false });
    await visit.press("Add a link", { wait: false });
    for (const id of ["ask-path", "link-1-name"])
      assert.deepEqual(
        (await offered(id)).filter((path) => /^b.*count$/.test(path)),
        ["b.units.new.count"],
      );
    await visit.press("Draw it");
    assert.equal(await visit.text("#trouble"), "");
  },
  { one: true, at: asking("heliograph", "best", {}, { changes: [["jocks", "30"]] }) },
);
