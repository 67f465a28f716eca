// Changing a scenario and its rules, with bad input too.
import assert from "node:assert/strict";
import { DUEL, QUICK, QUICK_IN_ONE, visiting } from "./visits.mjs";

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
