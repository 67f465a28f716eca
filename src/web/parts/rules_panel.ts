// Where a rules file is begun, written and removed.
import { textOf } from "../engine/engine";
import { editsOf, filesInUse, isRulesFile, unusedName } from "../model/work";
import type { Page } from "../page";
import { busyUntil } from "./busy";
import { button, element, fill, select } from "./dom";

// A game in Lua is some hundred times slower than the one that is built in.
const GAMES_OF_A_COPY = "2000";

async function startFrom(page: Page, choice: string): Promise<void> {
  const { work, clerk } = page;
  const isGame = choice !== "starter" && !(choice in EXAMPLES);
  const text =
    EXAMPLES[choice] ?? textOf(await clerk.run(["new", ...(isGame ? [choice] : []), "--lua"]));
  const name = choice in EXAMPLES ? choice : `my-${isGame ? choice : "game"}.lua`;
  work.scenario = unusedName(work, name);
  work.files.set(work.scenario, text);
  if (isGame) editsOf(work).options.set("games", GAMES_OF_A_COPY);
  await page.reload();
}

export function rulesFileOf(page: Page): [name: string, text: string] | undefined {
  return Object.entries(filesInUse(page.work)).find(([name]) => isRulesFile(name));
}

export function drawRulesPanel(into: HTMLElement, page: Page): void {
  const starts = select([["", "Start from…"]], "", (choice) => {
    begin.disabled = !choice;
  });
  const begin = button("Begin a new file", () => {
    const choice = starts.value;
    starts.value = "";
    starts.focus();
    begin.disabled = true;
    return busyUntil(startFrom(page, choice));
  });
  begin.disabled = true;
  const examples = Object.keys(EXAMPLES).map((name) => new Option(name, name));
  const games = page.catalogue.rulesets.map(({ name, title }) => new Option(title, name));
  starts.append(
    new Option("A short game with notes", "starter"),
    element("optgroup", { label: "An example" }, ...examples),
    element("optgroup", { label: "A copy of a game, for house rules" }, ...games),
  );
  Object.assign(starts, { id: "start-from", ariaLabel: "What to start from" });
  begin.id = "begin";
  fill(
    into,
    element(
      "p",
      { className: "purpose" },
      "Write a game in a page of Lua, or add a house rule to a copy of one. The odds follow as you type, and the other tabs work on it too.",
    ),
    element("div", { className: "buttons" }, starts, begin),
    page.editor.view.dom,
  );
}
