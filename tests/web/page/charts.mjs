// The charts show what their captions, keys and words say.
import assert from "node:assert/strict";
import { asking, visiting } from "./visits.mjs";

const TRUCE = `rules { params = { { name = "luck", default = 0.5, type = "chance" },
  { name = "truce", default = "rare", choices = { "never", "rare", "usual", "signed_and_sealed_by_all_the_kings_men" } } } }
function play(p)
  local isDrawn = chance(({ never = 0, rare = 0.2, usual = 0.6 })[p.truce] or 1)
  local isWon = chance(p.luck)
  end_turn(d6(), 1)
  end_turn(1, 1)
  return isDrawn and "draw" or isWon and "win_a" or "win_b"
end`;
const ofTruce = (view, options) =>
  asking("a.lua", view, { games: "200", ...options }, { counts: [["drawn", "draw"]] }, [
    ["a.lua", TRUCE],
  ]);

// The chart of a fair value has the figures of its words, for both sides.
async function assertFairValue(visit) {
  const heightsOf = (colour) =>
    visit.page.$eval(
      "#answer figure svg",
      (svg, colour) =>
        [...svg.querySelectorAll("circle")]
          .filter((dot) => dot.closest("[fill]").getAttribute("fill") === `var(--${colour})`)
          .map((dot) => svg.scale("y").invert(dot.cy.baseVal.value).toFixed(3)),
      colour,
    );
  const { results } = JSON.parse(await visit.saved("tune-result.json"));
  const ratesOf = (outcome) => results.map(({ outcomes }) => outcomes[outcome].rate.toFixed(3));
  assert.equal(results.length, 3);
  assert.deepEqual(await heightsOf("side-a"), ratesOf("win_a"));
  assert.deepEqual(await heightsOf("side-b"), ratesOf("win_b"));
}

visiting(
  "charts have the figures of their words, take no draw for a loss, and say what they add up",
  async (visit) => {
    await assertFairValue(visit);
    const texts = (selector) =>
      visit.page.$$eval(`#answer ${selector}`, (all) => all.map((each) => each.textContent));
    await visit.follow(ofTruce("sweep", { "sweep.path": "truce" }));
    assert.deepEqual(await texts("figcaption"), [
      "Side A win, in per cent",
      "Side B win, in per cent",
      "Drawn, in per cent",
    ]);
    assert.equal(await visit.count("#answer [stroke-dasharray]"), 0); // no line for an even game
    assert.equal((await texts('[aria-label="text"] text'))[3], "<2"); // of 200 games, as in the words
    await visit.follow(ofTruce("sweep", { "sweep.path": "truce", "sweep.path2": "luck" }));
    assert.equal(await visit.count('figure:first-of-type rect[fill*="side-b"]'), 0);

    await visit.follow(ofTruce("tune", { "tune.path": "truce", "tune.target": "drawn=0.01" }));
    assert.equal((await texts('[aria-label="x-axis tick label"] text'))[0], "never");
    assert.ok((await texts("svg text")).includes("100%"));
    await visit.follow(ofTruce("tune", { "tune.path": "truce", "tune.target": "turns=2" }));
    assert.match(await visit.text("figcaption"), /^Turns, on average/);
    await visit.follow(ofTruce("audit"));
    assert.equal(await visit.text(".key"), "Side A win: more often less often");
    assert.ok((await texts("tspan")).some((line) => line.startsWith("=signed")));
    await visit.follow(ofTruce("replay", { "replay.find": "draw", "replay.odds": "on" }));
    assert.match(await visit.text(".key"), /Draw/);
    assert.doesNotMatch(await visit.text(".verdict"), /turning point/);
    await visit.press("Timeline");
    assert.match(await visit.text("figcaption"), /in the games that played the turn/);
    await visit.follow(ofTruce("dice", { "dice.notation": "d%" }));
    assert.match(await visit.text("figcaption"), /a bar adds up 2 values/);
    const two =
      "muster tune heliograph --vary jocks=1..3 --vary victory=all --games 20 --format json";
    await visit.open({ "two.json": visit.natively(two) });
    assert.match(await visit.text(".checked"), /same figures/);
    assert.deepEqual(await texts("figcaption"), []);
  },
  { one: true, at: ofTruce("tune", { "tune.path": "luck", "tune.values": "0.4,0.5,0.6" }) },
);
