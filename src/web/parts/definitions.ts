// The links and the counts: rows of a name and a text, folded away until there are some.
import { isNumber, slotsOf, type Form } from "../model/form";
import type { Pair } from "../model/kept";
import { linksOf, type Edits } from "../model/work";
import { button, element, fill, select, textInput } from "./dom";

interface Sort {
  option: "link" | "count";
  mark: string; // between the name and the text, in the option
  title: string;
  purpose: string;
  help: string;
  own: Record<string, string>; // the scenario's
  rows: Pair[];
  labels: [name: string, text: string];
  example: string;
  names: Pair[]; // that the text may use, with their labels
  nameControl: (value: string, onChange: (value: string) => void) => HTMLElement;
}

function rowEditor(sort: Sort, row: Pair, id: string, onChange: () => void, remove: () => void) {
  const change = (part: 0 | 1) => (value: string) => {
    row[part] = value;
    box.dataset.given = `--${sort.option} ${row[0].trim()}${sort.mark}`;
    onChange();
  };
  const name = Object.assign(sort.nameControl(row[0], change(0)), { id: `${id}-name` });
  const text = Object.assign(textInput(row[1], change(1)), {
    id: `${id}-text`,
    placeholder: `such as ${sort.example}`,
  });
  const box = element(
    "div",
    { className: "field definition" },
    element("label", { htmlFor: name.id }, sort.labels[0]),
    name,
    element("label", { htmlFor: text.id }, sort.labels[1]),
    text,
    element(
      "p",
      { className: "help" },
      element("span", { className: "fault" }),
      button("Remove", remove, "reset"),
    ),
  );
  box.dataset.given = `--${sort.option} ${row[0].trim()}${sort.mark}`;
  return box;
}

function namesOf({ names }: Sort): HTMLElement {
  const items = names.map(([name, label]) =>
    element("li", {}, element("code", {}, name), ` ${label}`),
  );
  return element(
    "details",
    { className: "help names" },
    element("summary", {}, "The names to use"),
    element("ul", {}, ...items),
  );
}

function definitionsEditor(sort: Sort, onChange: () => void): HTMLElement {
  const { option, rows } = sort;
  const own = Object.entries(sort.own);
  const [summary, editors] = [element("summary"), element("div")];
  const draw = () => {
    const count = own.length + rows.length;
    fill(
      summary,
      count ? `${sort.title} (${count})` : sort.title,
      element("small", {}, sort.purpose),
    );
    fill(
      editors,
      ...rows.map((row, place) =>
        rowEditor(sort, row, `${option}-${place + 1}`, onChange, () => {
          rows.splice(place, 1);
          onChange();
          draw();
          add.focus();
        }),
      ),
    );
  };
  const add = button(`Add a ${option}`, () => {
    rows.push(["", ""]);
    draw();
    editors.querySelector<HTMLElement>(`#${option}-${rows.length}-name`)?.focus();
  });
  draw();
  return element(
    "details",
    { id: `${option}s`, className: "group", open: rows.length > 0 },
    summary,
    element("p", { className: "help" }, sort.help),
    namesOf(sort),
    ...own.map((pair) =>
      element(
        "p",
        { className: "help" },
        "The scenario has ",
        element("code", {}, pair.join(sort.mark)),
      ),
    ),
    editors,
    add,
  );
}

export function linksEditor(form: Form, edits: Edits, onChange: () => void) {
  const numbers = slotsOf(form)
    .filter(isNumber)
    .sort((a, b) => Number(b.leading) - Number(a.leading));
  const names = numbers.map(({ name, label }): Pair => [name, label]);
  const undoing = form.links ? " A blank formula undoes the scenario’s own link." : "";
  const sort: Sort = {
    option: "link",
    mark: "=",
    title: "Linked parameters",
    purpose: "keep one number in step with others",
    help: `A formula has numbers, the names of parameters, + - * /, brackets, min, max, floor, ceil and round.${undoing}`,
    own: form.links ?? {},
    rows: edits.links,
    labels: ["Make", "follow"],
    example: `${names[0]?.[0] ?? ""}/2`,
    names,
    nameControl(value, onChoice) {
      const isListed = !value || names.some(([name]) => name === value);
      const choices: Pair[] = [["", "Choose a parameter"], ...names];
      return select(isListed ? choices : [...choices, [value, value]], value, onChoice);
    },
  };
  return names.length + edits.links.length > 0 && definitionsEditor(sort, onChange);
}

export function countsEditor(form: Form, edits: Edits, onChange: () => void): HTMLElement {
  const sort: Sort = {
    option: "count",
    mark: ":",
    title: "Games to count",
    purpose: "how often something else happens",
    help: "A count takes in the games that meet all its conditions, with commas between them: an outcome, a comparison such as turns<=10, or “not” and either.",
    own: form.counts ?? {},
    rows: edits.counts,
    labels: ["Name", "When"],
    example: "win_a, turns<=10",
    names: Object.entries({ ...form.outcomes, ...form.metrics }),
    nameControl: (value, onInput) =>
      Object.assign(textInput(value, onInput), { placeholder: "such as quick_win" }),
  };
  return definitionsEditor(sort, onChange);
}

// The user's link puts its formula in place of the value. The scenario's gives way to a new value.
export function markLinks(editors: HTMLElement[], form: Form, edits: Edits): void {
  const links = linksOf(form, edits);
  const isUsers = (path: string) =>
    edits.links.some(([name, text]) => name === path && text.trim());
  for (const editor of editors)
    for (const box of [editor, ...editor.querySelectorAll<HTMLElement>(".field")]) {
      const path = box.dataset.path ?? "";
      const note = box.querySelector(":scope > .help > .follows");
      if (!note) continue;
      const formula = isUsers(path) || !box.matches(".changed") ? links.get(path) : undefined;
      box.classList.toggle("linked", formula !== undefined);
      box.classList.toggle("bound", isUsers(path));
      fill(
        note,
        formula && `It follows ${formula}${isUsers(path) ? "" : ", unless you change it"}.`,
      );
    }
}
