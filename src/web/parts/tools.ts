// The choice of scenario, and the buttons that open, save and share.
import { textOf } from "../engine/engine";
import { forShell, scenarioCommand } from "../model/command";
import { shapesCsv } from "../model/kept";
import { openFiles } from "../model/opening";
import { commandOf, effortWords } from "../model/question";
import { filesInUse, freshWork, keptOf, linkTo } from "../model/work";
import type { Page } from "../page";
import { busyUntil } from "./busy";
import { button, download, element, fill, showDialog } from "./dom";
import { forThePage } from "./words";

export function drawScenarios(into: HTMLSelectElement, { work, catalogue }: Page): void {
  const files = [...work.files.keys()].map((name) => new Option(name, name));
  fill(
    into,
    files.length > 0 && element("optgroup", { label: "Your files" }, ...files),
    ...catalogue.rulesets.map(({ name, title }) => {
      const own = catalogue.scenarios.filter(({ ruleset }) => ruleset === name);
      return element(
        "optgroup",
        { label: title },
        ...own.map((each) => new Option(each.title, each.name)),
      );
    }),
  );
  into.value = work.scenario;
}

export async function open(page: Page, files: File[]): Promise<void> {
  const { troubles, isAnyOpened, origin } = await openFiles(page.work, page.clerk, files);
  if (troubles.length > 0)
    showDialog(
      "Not opened",
      element("pre", { className: "trouble" }, troubles.map(forThePage).join("\n")),
    );
  if (isAnyOpened) await page.reload(troubles.length === 0, origin);
}

async function saveScenario(page: Page): Promise<void> {
  const form = await page.currentForm();
  if (!form) return;
  const { words, files } = scenarioCommand(page.work, form);
  const outcome = await page.clerk.run(["new", ...words, ...effortWords(page.work)], files);
  if (outcome.status === 0) download("scenario.json", textOf(outcome));
  else showDialog("Not saved", element("pre", { className: "trouble" }, outcome.errors.join("\n")));
}

function fileButtons(files: Record<string, BlobPart>): HTMLElement {
  const buttons = Object.entries(files).map(([name, contents]) =>
    button(name, () => download(name, contents)),
  );
  return element("div", { className: "buttons" }, ...buttons);
}

async function forget(page: Page): Promise<void> {
  const { work } = page;
  if (!confirm(`Remove ${work.scenario} from this browser? A copy that you saved is not touched.`))
    return;
  work.files.delete(work.scenario);
  work.edits.delete(work.scenario);
  work.scenario = freshWork().scenario;
  document.querySelector("dialog")?.close();
  await page.reload();
}

function offerSaving(page: Page): void {
  const own = filesInUse(page.work);
  const results = page.player.resultFiles();
  showDialog(
    "Save",
    element(
      "p",
      {},
      "The answer: as JSON, which holds its whole question, as CSV for a spreadsheet, or as text.",
    ),
    results ? fileButtons(results) : element("p", { className: "help" }, "There is none yet."),
    element("p", {}, "The scenario with your changes, and every parameter explained."),
    element(
      "div",
      { className: "buttons" },
      Object.assign(
        button("scenario.json", () => saveScenario(page)),
        { disabled: !page.form },
      ),
    ),
    ...(page.work.scenario in own
      ? [
          element("p", {}, "Your own files. Keep them beside that scenario."),
          fileButtons(own),
          button(`Remove ${page.work.scenario} from this browser`, () => forget(page), "reset"),
        ]
      : []),
  );
}

// The text is shown too, since some browsers keep a page from the clipboard.
async function offerCopy(title: string, text: string, ...notes: HTMLElement[]): Promise<void> {
  const box = element("textarea", {
    id: "copied",
    value: text,
    readOnly: true,
    rows: 4,
    ariaLabel: title,
  });
  const said = element("p", { role: "status" }, "Copy this.");
  showDialog(title, said, box, ...notes);
  box.select();
  try {
    await navigator.clipboard.writeText(text);
    said.textContent = "Copied.";
  } catch {
    // It is selected, ready to be copied by hand.
  }
}

async function copyLink(page: Page): Promise<void> {
  const note =
    location.protocol === "file:"
      ? "This page is a file on your device. Anyone else must put the part from # onwards after the address of their own copy."
      : "It holds the whole question, and any files of yours that it needs.";
  const link = await linkTo(page.work);
  if (link)
    await offerCopy("A link to this question", link, element("p", { className: "help" }, note));
  else
    showDialog(
      "There is no link",
      element("p", {}, "Its files are too large for one. Send them by themselves."),
    );
}

async function copyCommand(page: Page): Promise<void> {
  const { work } = page;
  const form = await page.currentForm();
  if (!form) {
    showDialog(
      "There is no command yet",
      element("p", {}, "The file has a mistake to mend first."),
    );
    return;
  }
  const { words, files } = commandOf(work, form);
  if (shapesCsv(keptOf(work))) words.push("--format", "csv");
  const needs = [
    element("p", {}, "Save these into the folder where you run it."),
    fileButtons(files),
  ];
  await offerCopy(
    "The same in a terminal",
    forShell(words),
    ...(Object.keys(files).length ? needs : []),
  );
}

export function drawTools(into: HTMLElement, page: Page): void {
  const chooser = element("input", { id: "chooser", type: "file", multiple: true, hidden: true });
  chooser.onchange = async () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = ""; // so that the same file can be chosen again
    await busyUntil(open(page, files));
  };
  fill(
    into,
    chooser,
    button("Open", () => chooser.click()),
    Object.assign(
      button("Save", () => offerSaving(page)),
      { id: "save" },
    ),
    Object.assign(
      button("Copy link", () => copyLink(page)),
      { id: "copy-link" },
    ),
    Object.assign(
      button("Copy command", () => copyCommand(page)),
      { id: "copy-command" },
    ),
  );
}
