// The question in hand: its fields as they stand, and its command.
import type { Command } from "../engine/messages";
import { option, scenarioCommand } from "./command";
import type { Form } from "./form";
import { viewNamed, type Field } from "./views";
import { editsOf, type Work } from "./work";

export type FilledField = Field & { key: string; value: string };

// A stored choice that this scenario does not offer is passed over.
export function fieldsOf(work: Work, form: Form): FilledField[] {
  const view = viewNamed(work.view);
  const stored = (name: string) => editsOf(work).options.get(`${view.name}.${name}`);
  return view
    .fields(form, (name) => stored(name) ?? "")
    .map((field) => {
      const own = stored(field.name);
      const isOffered = !field.choices || field.choices.some(([value]) => value === own);
      const value = (isOffered ? own : undefined) ?? field.initial ?? "";
      return { ...field, key: `${view.name}.${field.name}`, value };
    });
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
  const own = view.words((name) => fields.find((field) => field.name === name)?.value ?? "");
  for (const { name, isSwitch, value } of fields) if (isSwitch && value) own.push(`--${name}`);
  if (view.command === "dice") return { words: [view.command, ...own], files: {} };
  const { words, files } = scenarioCommand(work, form);
  const playsMany = view.command !== "replay" || own.includes("--find") || own.includes("--odds");
  return { words: [view.command, ...words, ...own, ...effortWords(work, playsMany)], files };
}
