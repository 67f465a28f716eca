// The question in hand: its fields as they stand, and its command.
import type { Command } from "../engine/messages";
import { mayName, option, scenarioCommand } from "./command";
import type { Form } from "./form";
import { givesPoints, keptWords, type Kept } from "./kept";
import { viewNamed, type Field } from "./views";
import { editsOf, keptOf, withEdits, type Work } from "./work";

export type FilledField = Field & { key: string; value: string };

// Points that were opened take the place of the first parameter. No parameter is varied twice.
function besidePoints(fields: FilledField[], kept: Kept): FilledField[] {
  const shown = fields.filter(
    ({ name }) => !givesPoints(kept) || !["path", "values"].includes(name),
  );
  const isVaried = (path: string) =>
    shown.some(({ name, value }) => name === "path" && value === path) ||
    kept.options.some(([name, value]) => name === "vary" && value.startsWith(`${path}=`)) ||
    mayName(kept.table?.[1] ?? "", path);
  return shown.map((field) =>
    field.name === "path2"
      ? { ...field, choices: field.choices?.filter(([path]) => !path || !isVaried(path)) }
      : field,
  );
}

// A stored choice that is no longer offered is passed over, also by the fields that depend on it.
export function fieldsOf(work: Work, form: Form): FilledField[] {
  const view = viewNamed(work.view);
  const options = new Map(editsOf(work).options);
  const key = (name: string) => `${view.name}.${name}`;
  const offered = withEdits(form, editsOf(work));
  const filled = (field: Field) => ({
    ...field,
    key: key(field.name),
    value: options.get(key(field.name)) ?? field.initial ?? "",
  });
  for (;;) {
    const all = view.fields(offered, (name) => options.get(key(name)) ?? "").map(filled);
    const fields = besidePoints(all, keptOf(work));
    const gone = fields.find(
      (field) => options.has(field.key) && field.choices?.every(([each]) => each !== field.value),
    );
    if (!gone) return fields;
    options.delete(gone.key);
    if (gone.resets) options.delete(key(gone.resets));
  }
}

export function effortWords(work: Work, withGames = true): string[] {
  const { options } = editsOf(work);
  return [
    ...option("games", withGames ? options.get("games") : ""),
    ...option("seed", options.get("seed")),
  ];
}

export function commandOf(work: Work, form: Form): Command {
  const view = viewNamed(work.view);
  const fields = fieldsOf(work, form);
  const kept = keptOf(work);
  const own = [
    ...keptWords(kept),
    ...view.words((name) => fields.find((field) => field.name === name)?.value ?? ""),
  ];
  for (const { name, isSwitch, value } of fields) if (isSwitch && value) own.push(`--${name}`);
  if (view.command === "dice") return { words: [view.command, ...own], files: {} };
  const varied = own
    .filter((_, i) => own[i - 1] === "--vary" || own[i - 1] === "--for")
    .map((axis) => axis.replace(/=.*/, ""));
  const { words, files } = scenarioCommand(work, form, { varied, table: kept.table?.[1] });
  if (kept.table) files[kept.table[0]] = kept.table[1];
  const playsMany = view.command !== "replay" || own.includes("--find") || own.includes("--odds");
  return { words: [view.command, ...words, ...own, ...effortWords(work, playsMany)], files };
}
