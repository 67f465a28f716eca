// Links, other tabs, and a stranger's files.
import assert from "node:assert/strict";
import { ADDRESS } from "../driver.mjs";
import { DUEL, linkOf, QUICK, visiting } from "./visits.mjs";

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
