// What the tests of the page share: the browsers, and the links that they start from.
import { gzipSync } from "node:zlib";
import { ADDRESS, inEachBrowser } from "../driver.mjs";

export const visiting = inEachBrowser();
export const linkOf = (work) =>
  `${ADDRESS}#${gzipSync(JSON.stringify(work)).toString("base64url")}`;
// A link to so few games that the page is soon done with them.
export const briefly = (scenario, games) =>
  linkOf({
    format: 1,
    scenario,
    view: "run",
    files: [],
    edits: [[scenario, { changes: [], options: [["games", String(games)]] }]],
  });
// A link to a question of 20 games, which is played as the link is followed.
export const asking = (scenario, view, options = {}, edits = {}, files = []) =>
  linkOf({
    format: 2,
    scenario,
    view,
    files,
    edits: [
      [scenario, { changes: [], options: Object.entries({ games: "20", ...options }), ...edits }],
    ],
  });
export const QUICK = { at: briefly("heliograph", 200) };
export const QUICK_IN_ONE = { ...QUICK, one: true };
export const DUEL = `rules { title = "A duel", params = { { name = "skill", default = 4, help = "To hit" } } }
function play(p)
  end_turn()
  return d6() >= p.skill and "win_a" or "win_b"
end
`;
