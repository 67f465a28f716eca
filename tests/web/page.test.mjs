// The page's tests run as one program, so that each browser starts only once.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pageBytes } from "./driver.mjs";
import "./page/asking.mjs";
import "./page/charts.mjs";
import "./page/editing.mjs";
import "./page/overlapping.mjs";
import "./page/opening.mjs";
import "./page/sharing.mjs";

test("the page is under 4 MB, and holds its licences", () => {
  assert.ok(pageBytes().length < 4e6);
  for (const name of ["Lua", "cJSON", "@observablehq/plot", "@codemirror/view"])
    assert.ok(pageBytes().includes(`== ${name} ==`), name);
});
