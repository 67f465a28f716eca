// The question in hand: its fields as they stand, and its command.
import type { Command } from "../engine/messages";
import { option, scenarioCommand } from "./command";
import type { Form } from "./form";
import { givesPoints, keptWords } from "./kept";
import { viewNamed, type Field } from "./views";
import { editsOf, keptOf, withDefinitions, type Work } from "./work";

export type FilledField = Field & { key: string; value: string };

// A stored choice that is no longer offered is passed over, also by the fields that depend on it.
export function fieldsOf(work: Work, form: Form): FilledField[] {
  const view = viewNamed(work.view);
  const options = new Map(editsOf(work).options);
  const key = (name: string) => `${view.name}.${name}`;
  const offered = withDefinitions(form, editsOf(work));
  const fields = () => view.fields(offered, (name) => options.get(key(name)) ?? "");
  for (const { name, choices } of fields())
    if (choices?.every(([value]) => value !== options.get(key(name)))) options.delete(key(name));
  const replaced = givesPoints(keptOf(work)) ? ["path", "values"] : [];
  return fields()
    .filter(({ name }) => !replaced.includes(name))
    .map((field) => ({
      ...field,
      key: key(field.name),
      value: options.get(key(field.name)) ?? field.initial ?? "",
    }));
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
