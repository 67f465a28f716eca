// The scenario's parameters: the few that matter, and the rest folded away by kind.
import {
  isList,
  rowsOf,
  slotsOf,
  withChanges,
  type Catalogue,
  type Form,
  type List,
  type Single,
} from "../model/form";
import { linksOf, type Edits } from "../model/work";
import { countsEditor, linksEditor, markLinks } from "./definitions";
import { element, fill, textInput } from "./dom";
import { field } from "./field";
import { listEditor } from "./list_editor";

const isWithin = (param: Single | List, path: string) =>
  isList(param) && path.startsWith(`${param.name}.`);

function editorFor(param: Single | List, { changes }: Edits, onChange: () => void): HTMLElement {
  const own = changes.get(param.name);
  const store = (value: NonNullable<typeof own>, original: unknown) => {
    if (JSON.stringify(value) === JSON.stringify(original)) changes.delete(param.name);
    else changes.set(param.name, value);
    onChange();
  };
  if (isList(param))
    return listEditor(param, rowsOf(param, changes), (rows) => {
      for (const path of changes.keys()) if (isWithin(param, path)) changes.delete(path);
      store(rows, param.rows);
    });
  return field(param, {
    path: param.name,
    value: typeof own === "string" ? own : param.value,
    original: param.value,
    onChange: (value) => store(value, param.value),
  });
}

// Left blank, the number of games is for the scenario or the question to choose.
const GAMES = {
  name: "games",
  label: "Games",
  help: "How many games to play, such as 5000 or 2M. Fewer give a rougher answer sooner",
};
const SEED = { name: "seed", label: "Seed", help: "Another number gives other rolls of the dice" };

function effortField(
  option: typeof GAMES,
  usual: string,
  { options }: Edits,
  onChange: () => void,
) {
  return field(
    { ...option, type: "count", kind: "" },
    {
      path: `--${option.name}`,
      value: options.get(option.name) ?? usual,
      original: usual,
      placeholder: "usual",
      onChange(value) {
        if (value === usual) options.delete(option.name);
        else options.set(option.name, value);
        onChange();
      },
    },
  );
}

function wordsOf(param: Single | List): string {
  const parts = isList(param) ? [...param.fields, ...param.rows] : [];
  const words = [param, ...parts].flatMap((part) => [part.name, part.label, part.help]);
  return [...words, param.kind, ...Object.values(param.meanings ?? {})].join(" ").toLowerCase();
}

function group(title: string, editors: HTMLElement[], open: boolean): HTMLElement {
  const [kind, meaning] = title.split(": ");
  const summary = element(
    "summary",
    {},
    `${kind ?? ""} (${editors.length})`,
    element("small", {}, meaning),
  );
  return element("details", { open, className: "group" }, summary, ...editors);
}

export function drawParameters(
  into: HTMLElement,
  form: Form,
  catalogue: Catalogue,
  edits: Edits,
  onChange: () => void,
): void {
  const game = catalogue.rulesets.find(({ name }) => name === form.ruleset);
  const origin = [game?.title, form.source].filter(Boolean).join(". ");
  const groups = element("div");
  // A value that was changed or linked stays in sight.
  const paths = [...edits.changes.keys(), ...linksOf(form, edits).keys()];
  const isFirst = new Set(
    form.params.filter(
      (each) => each.leading || paths.some((path) => path === each.name || isWithin(each, path)),
    ),
  );
  const mark = () => markLinks([...editors.values()], form, edits);
  const links = element("div");
  let linkable: string | undefined; // which follows the rows of the lists
  const drawLinks = () => {
    const own = withChanges(form, edits.changes);
    const names = slotsOf(own)
      .map(({ name }) => name)
      .join();
    if (names !== linkable) fill(links, linksEditor(own, edits, changed));
    linkable = names;
  };
  const changed = () => {
    queueMicrotask(mark); // once a list has redrawn its rows
    drawLinks();
    onChange();
  };
  drawLinks();
  const editors: Map<Single | List, HTMLElement> = new Map(
    form.params.map((each) => [each, editorFor(each, edits, changed)]),
  );
  mark();
  const editorsOf = (params: (Single | List)[]) =>
    params.flatMap((each) => editors.get(each) ?? []);

  const search = (typed: string) => {
    const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
    const found = form.params.filter((each) => words.every((word) => wordsOf(each).includes(word)));
    const rest = found.filter((each) => !isFirst.has(each));
    const above = found.filter((each) => words.length > 0 && isFirst.has(each));
    fill(
      groups,
      found.length === 0 && element("p", { className: "help" }, "No parameter has those words."),
      above.length > 0 &&
        element(
          "p",
          { className: "help" },
          `Above: ${above.map(({ label }) => label).join(", ")}.`,
        ),
      ...Object.entries(form.kinds).map(([kind, title]) => {
        const members = editorsOf(rest.filter((each) => each.kind === kind));
        return members.length > 0 && group(title, members, words.length > 0);
      }),
    );
  };
  const searchBox = Object.assign(textInput("", search), {
    id: "search",
    type: "search",
    placeholder: `Search the other ${form.params.length - isFirst.size} parameters`,
    ariaLabel: "Search the parameters",
  });
  if (form.params.length > isFirst.size) search("");

  fill(
    into,
    element("h2", {}, form.title || form.ruleset),
    form.notes && element("p", {}, form.notes),
    origin && element("p", { className: "help" }, origin),
    ...editorsOf([...isFirst]),
    form.params.length > isFirst.size && searchBox,
    groups,
    links,
    countsEditor(form, edits, changed),
    effortField(GAMES, "", edits, onChange),
    effortField(SEED, form.seed, edits, onChange),
  );
}
