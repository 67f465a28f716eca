// Work that is stopped, or overtaken by other work.
import assert from "node:assert/strict";
import { ADDRESS } from "../driver.mjs";
import { briefly, DUEL, QUICK, QUICK_IN_ONE, visiting } from "./visits.mjs";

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
