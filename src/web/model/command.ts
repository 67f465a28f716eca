// The command line that asks what the page is asking.
import type { Command } from "../engine/messages";
import { isList, slotsOf, type Form, type List, type Row } from "./form";
import type { Pair } from "./kept";
import {
  basedOn,
  definitionsOf,
  editsOf,
  filesInUse,
  unusedName,
  type Edits,
  type Work,
} from "./work";

function hasSameRows(list: List, rows: Row[]): boolean {
  return (
    rows.length === list.rows.length && rows.every((row, i) => row.name === list.rows[i]?.name)
  );
}

// Returns null if the rows differ in more than values that --set can give.
function changedCells(list: List, rows: Row[]): Pair[] | null {
  if (!hasSameRows(list, rows)) return null;
  const cells = rows.flatMap((row, i) =>
    list.fields
      .filter((field) => row[field.name] !== list.rows[i]?.[field.name])
      .map((field): Pair => [
        `${list.name}.${row.name ?? ""}.${field.name}`,
        row[field.name] ?? "",
      ]),
  );
  return cells.some(([, value]) => !value) ? null : cells;
}

// A blank takes its default, and a field that the rules no longer have is left out.
function asWritten(list: List, row: Row): Row {
  const isKept = ([key, value]: [string, string]) =>
    key === "name" || (value && list.fields.some(({ name }) => name === key));
  return Object.fromEntries(Object.entries(row).filter(isKept));
}

const changesFile = (work: Work) => unusedName(work, "changed.json");

// The user never sees the file that holds a changed list or map, so its line numbers would not help.
export function withoutOwnPlace(work: Work, error: string): string {
  const place = `muster: ${changesFile(work)}:`;
  return error.startsWith(place) ? error.slice(place.length).replace(/^[\d:]* /, "") : error;
}

// The changes that --set can give, in the order that they were made, and those that need a file.
function sortChanges({ changes }: Edits, form: Form) {
  const sets: Pair[] = [];
  const params = new Map<string, unknown>();
  const slots = slotsOf(form);
  for (const [path, change] of changes) {
    if (Array.isArray(change)) {
      const list = form.params.filter(isList).find(({ name }) => name === path);
      const cells = list && changedCells(list, change);
      if (cells) sets.push(...cells);
      else if (list)
        params.set(
          path,
          change.map((row) => asWritten(list, row)),
        );
    } else {
      const slot = slots.find(({ name }) => name === path);
      if (slot?.type === "lines") params.set(path, change.trimEnd().split("\n"));
      else if (slot) sets.push([path, change]);
    }
  }
  return { sets, params };
}

// Whether a table may have a column for this path, which muster lets it spell loosely.
export function mayName(table: string, path: string): boolean {
  const words = path.split(/[^\p{L}\p{N}]+/u).join("[ ._-]*");
  return new RegExp(`(?<![\\p{L}\\p{N}_])${words}(?![\\p{L}\\p{N}_])`, "iu").test(table);
}

// The scenario with the user's changes, as an operand and options. A list or a map needs a file.
// A change gives way to a link, or to the question if that is to vary it. One that a table of
// points may name goes into the file too, where it holds unless a column overrules it.
export function scenarioCommand(
  work: Work,
  form: Form,
  { varied = [], table = "" }: { varied?: string[]; table?: string } = {},
): Command {
  const { sets, params } = sortChanges(editsOf(work), form);
  const { links, counts } = definitionsOf(form, editsOf(work));
  const inForce = sets.filter(
    ([path]) => !varied.includes(path) && !links.some(([linked, text]) => text && linked === path),
  );
  // A change undoes the scenario's own link, which must stay undone when the value is varied.
  for (const [path] of sets)
    if (
      varied.includes(path) &&
      Object.hasOwn(form.links ?? {}, path) &&
      !links.some(([linked]) => linked === path)
    )
      links.push([path, ""]);
  for (const [path, value] of inForce) if (mayName(table, path)) params.set(path, value);
  const files = filesInUse(work);
  let operand = work.scenario;
  if (params.size > 0) {
    const scenario = { ...basedOn(operand), params: Object.fromEntries(params) };
    operand = changesFile(work);
    files[operand] = `${JSON.stringify(scenario, null, 2)}\n`;
  }
  const words = [
    operand,
    ...inForce.flatMap((set) => (params.has(set[0]) ? [] : ["--set", set.join("=")])),
    ...links.flatMap((link) => ["--link", link.join("=")]),
    ...counts.flatMap((count) => ["--count", count.join(":")]),
  ];
  return { words, files };
}

// Nothing, if the value is blank.
export function option(name: string, value: string | undefined): string[] {
  return value?.trim() ? [`--${name}`, value.trim()] : [];
}

export function forShell(words: string[]): string {
  const quoted = (word: string) =>
    /^[\w.,:=+%/-]+$/.test(word)
      ? word
      : `'${word.replace(/\p{Cc}/gu, " ").replaceAll("'", "'\\''")}'`;
  return ["muster", ...words.map(quoted)].join(" ");
}
