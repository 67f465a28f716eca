// The scenario's parameters: the few that matter, and the rest folded away by kind.
import { isList, type Form, type Help, type List, type Single } from "../model/form";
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

function effortField(
  name: string,
  usual: string,
  help: string,
  edits: Edits,
  onChange: () => void,
) {
  const label = name.charAt(0).toUpperCase() + name.slice(1);
  return field(
    { name, label, type: "count", kind: "", help: help.charAt(0).toUpperCase() + help.slice(1) },
    {
      path: `--${name}`,
      value: edits.options.get(name) ?? usual,
      original: usual,
      onChange(value) {
        if (value === usual) edits.options.delete(name);
        else edits.options.set(name, value);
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
  help: Help,
  edits: Edits,
  onChange: () => void,
): void {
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
    form.source && element("p", { className: "help" }, form.source),
    ...editorsOf([...isFirst]),
    form.params.length > isFirst.size && searchBox,
    groups,
    effortField("games", String(form.games), help.options.games ?? "", edits, onChange),
    effortField("seed", form.seed, help.options.seed ?? "", edits, onChange),
  );
}
