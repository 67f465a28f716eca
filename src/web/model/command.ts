// The command line that asks what the page is asking.
import type { Command } from "../engine/messages";
import { isList, type Form, type List, type Row } from "./form";
import { editsOf, filesInUse, isRulesFile, unusedName, type Work } from "./work";

function hasSameRows(list: List, rows: Row[]): boolean {
  return (
    rows.length === list.rows.length && rows.every((row, i) => row.name === list.rows[i]?.name)
  );
}

// Returns null if the rows differ in more than values that --set can give.
function changedCells(list: List, rows: Row[]): string[] | null {
  if (!hasSameRows(list, rows)) return null;
  const cells = rows.flatMap((row, i) =>
    list.fields
      .filter((field) => row[field.name] !== list.rows[i]?.[field.name])
      .map((field) => [`${list.name}.${row.name ?? ""}.${field.name}`, row[field.name] ?? ""]),
  );
  return cells.some(([, value]) => !value) ? null : cells.map((cell) => cell.join("="));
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

// The scenario with the user's changes, as an operand and options. A list or a map needs a file.
export function scenarioCommand(work: Work, form: Form): Command {
  const sets: string[] = [];
  const params = new Map<string, unknown>();
  for (const param of form.params) {
    const change = editsOf(work).changes.get(param.name);
    if (isList(param) && Array.isArray(change)) {
      const cells = changedCells(param, change);
      if (cells) sets.push(...cells);
      else
        params.set(
          param.name,
          change.map((row) => asWritten(param, row)),
        );
    } else if (typeof change === "string") {
      if (param.type === "lines") params.set(param.name, change.trimEnd().split("\n"));
      else sets.push(`${param.name}=${change}`);
    }
  }
  const files = filesInUse(work);
  let operand = work.scenario;
  if (params.size > 0) {
    const base = { [isRulesFile(operand) ? "ruleset" : "extends"]: operand };
    operand = changesFile(work);
    files[operand] =
      `${JSON.stringify({ ...base, params: Object.fromEntries(params) }, null, 2)}\n`;
  }
  return { words: [operand, ...sets.flatMap((set) => ["--set", set])], files };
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
