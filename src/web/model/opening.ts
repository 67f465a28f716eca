// Takes up the files that the user opens: scenarios, rules files, results and tables.
import type { Clerk } from "../engine/engine";
import { Refusal, type Origin } from "./asking_again";
import { decodeFile } from "./bytes";
import { isTableName, type Pair } from "./kept";
import { asResult, openResult } from "./open_result";
import { openTable } from "./open_table";
import { addFile, isFileName, isRulesFile, type Work } from "./work";

const LARGEST_FILE = 64 << 20;

interface Opened {
  troubles: string[]; // what could not be opened, and why
  isAnyOpened: boolean;
  origin?: Origin;
}

async function openText(work: Work, clerk: Clerk, [name, text]: Pair) {
  const result = isRulesFile(name) ? null : asResult(text);
  if (result) return openResult(work, clerk, [name, text], result);
  addFile(work, name, text);
  work.scenario = name;
  work.view = isRulesFile(name) ? "rules" : "run";
  return undefined;
}

// Of several, a scenario that no other names is chosen. A table comes last, since it needs them.
export async function openFiles(work: Work, clerk: Clerk, files: File[]): Promise<Opened> {
  const opened: Opened = { troubles: [], isAnyOpened: false };
  const texts = new Map<string, string>();
  let table: [string, Uint8Array] | undefined;
  for (const file of files) {
    const name = file.name.replace(/^[-.]+/, "");
    const refuse = (reason: string) => opened.troubles.push(`${file.name} ${reason}.`);
    if (!isFileName(name) && !isTableName(name))
      refuse("is not a scenario or a result (.json), a rules file (.lua) or a table (.csv)");
    else if (file.size > LARGEST_FILE) refuse("is too large for this page");
    else if (isFileName(name))
      texts.set(name, decodeFile(new Uint8Array(await file.arrayBuffer())));
    else if (table) refuse(`must wait: the page takes one table at a time, and has ${table[0]}`);
    else table = [name, new Uint8Array(await file.arrayBuffer())];
  }
  const attempt = async (name: string, opening: Promise<Origin | undefined>) => {
    try {
      opened.origin = await opening;
      opened.isAnyOpened = true;
    } catch (error) {
      if (error instanceof Refusal) opened.troubles.push(...error.lines);
      else opened.troubles.push(`${name} could not be read. Has it been changed by hand?`);
    }
  };
  const isNamed = (name: string) =>
    [...texts].some(
      ([other, text]) => other !== name && !isRulesFile(other) && text.includes(name),
    );
  for (const file of [...texts].sort(([a], [b]) => +isNamed(b) - +isNamed(a)))
    await attempt(file[0], openText(work, clerk, file));
  if (table) await attempt(table[0], openTable(work, clerk, ...table));
  return opened;
}
