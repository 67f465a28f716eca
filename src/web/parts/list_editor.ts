// The rows of a list: each folds away, and they can be added, renamed, moved and removed.
import type { List, Row } from "../model/form";
import { button, element, fill } from "./dom";
import { field, inWords } from "./field";

const NAME = {
  name: "name",
  label: "Name",
  type: "text",
  kind: "",
  help: "What this row is called",
};

// The values that tell this row from the others.
function gist(list: List, row: Row, rows: Row[]): string {
  return list.fields
    .filter(({ name }) => row[name] && rows.some((other) => other[name] !== row[name]))
    .slice(0, 3)
    .map((each) => `${each.label.toLowerCase()}: ${inWords(each, row[each.name] ?? "")}`)
    .join(", ");
}

export function listEditor(list: List, given: Row[], onChange: (rows: Row[]) => void): HTMLElement {
  let rows = structuredClone(given);
  const box = element("div", { className: "list" });
  box.dataset.path = list.name;

  const rearrange = (changed: Row[], open?: Row) => {
    rows = changed;
    onChange(rows);
    draw(open);
    (box.querySelector<HTMLElement>("details[open] summary") ?? add).focus();
  };

  const rowEditor = (row: Row, place: number, open: boolean) => {
    const original = list.rows.find(({ name }) => name === row.name);
    const summary = element("summary");
    const summarise = () => fill(summary, row.name, element("small", {}, gist(list, row, rows)));
    const others = rows.filter((other) => other !== row);
    const fields = [NAME, ...list.fields].map((param) =>
      field(param, {
        path: `${list.name}.${row.name ?? ""}.${param.name}`,
        value: row[param.name] ?? "",
        original: original?.[param.name],
        onChange(value) {
          row[param.name] = value;
          summarise();
          undo.hidden = false;
          onChange(rows);
        },
      }),
    );
    const moveUp = () =>
      rearrange([...others.slice(0, place - 1), row, ...others.slice(place - 1)], row);
    summarise();
    return element(
      "details",
      { open },
      summary,
      ...fields,
      element(
        "div",
        { className: "buttons" },
        button("Copy", () => append(row)),
        place > 0 && button("Move up", moveUp),
        button("Remove", () => rearrange(others)),
      ),
    );
  };

  const append = (like: Row) => {
    let name = like.name ?? "";
    for (let number = 2; rows.some((row) => row.name === name); number++)
      name = `${like.name ?? ""}_${number}`;
    const row = { ...like, name };
    rearrange([...rows, row], row);
  };
  const add = button("Add a row", () => append({ name: "new" }));
  const undo = button("Undo", () => rearrange(structuredClone(list.rows)), "reset");

  const draw = (open?: Row) => {
    add.disabled = rows.length >= (list.max ?? Infinity);
    undo.hidden = JSON.stringify(rows) === JSON.stringify(list.rows);
    fill(
      box,
      element("h4", {}, list.label),
      element("p", { className: "help" }, `${list.help}. `, undo),
      ...rows.map((row, place) => rowEditor(row, place, row === open)),
      add,
    );
  };
  draw();
  return box;
}
