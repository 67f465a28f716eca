// Opening tables and results.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { briefly, DUEL, QUICK, QUICK_IN_ONE, visiting } from "./visits.mjs";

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
