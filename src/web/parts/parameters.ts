// The scenario's parameters: the few that matter, and the rest folded away by kind.
import { isList, type Catalogue, type Form, type List, type Single } from "../model/form";
import type { Edits } from "../model/work";
import { element, fill, textInput } from "./dom";
import { field } from "./field";
import { listEditor } from "./list_editor";

function editorFor(param: Single | List, { changes }: Edits, onChange: () => void): HTMLElement {
  const own = changes.get(param.name);
  const store = (value: NonNullable<typeof own>, original: unknown) => {
    if (JSON.stringify(value) === JSON.stringify(original)) changes.delete(param.name);
    else changes.set(param.name, value);
    onChange();
  };
  if (isList(param))
    return listEditor(param, Array.isArray(own) ? own : param.rows, (rows) =>
      store(rows, param.rows),
    );
  return field(param, {
    path: param.name,
    value: typeof own === "string" ? own : param.value,
    original: param.value,
    note: param.link && `It follows ${param.link}, unless you change it.`,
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
  // A value that was changed stays in sight.
  const isFirst = new Set(
    form.params.filter((each) => each.leading || edits.changes.has(each.name)),
  );
  const editors = new Map(form.params.map((each) => [each, editorFor(each, edits, onChange)]));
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
    effortField(GAMES, "", edits, onChange),
    effortField(SEED, form.seed, edits, onChange),
  );
}
