// Takes up the files that the user opens: scenarios, rules files and results.
import { textOf, type Clerk } from "../engine/engine";
import { decodeFile } from "./bytes";
import { views } from "./views";
import { addFile, editsOf, isFileName, isRulesFile, type Work } from "./work";

const LARGEST_FILE = 64 << 20;

interface StoredResult {
  command: string;
  game?: number;
  dice?: { notation: string }[];
  question?: { options?: Record<string, unknown>; files?: unknown[] };
}

function asResult(text: string): StoredResult | null {
  try {
    const found = JSON.parse(text) as Record<string, unknown>;
    const isResult = "results" in found || "story" in found || Array.isArray(found.dice);
    return isResult ? (found as unknown as StoredResult) : null;
  } catch {
    return null; // a scenario may have comments
  }
}

// Fills in the view and the fields that asked for the result.
function askAgain(work: Work, { command, game, dice, question }: StoredResult): void {
  const view = views.find(({ name }) => name === command)?.name ?? "run";
  const set = (field: string, value: string) =>
    editsOf(work).options.set(`${view}.${field}`, value);
  work.view = view;
  if (typeof game === "number") set("game", String(game));
  if (dice) set("notation", dice.map(({ notation }) => notation).join(" vs "));
  for (const [name, given] of Object.entries(question?.options ?? {})) {
    const values = Array.isArray(given) ? given.map(String) : [];
    if (name === "games") editsOf(work).options.set(name, values[0] ?? "");
    else if (name !== "vary") set(name, values[0] ?? "on");
    for (const [i, axis] of (name === "vary" ? values : []).entries()) {
      set(i ? `path${i + 1}` : "path", axis.replace(/=.*/s, ""));
      set(i ? `values${i + 1}` : "values", axis.replace(/.*?=/s, ""));
    }
  }
}

// These commands choose how many games to play, and would be bound by the number that they chose.
function choseItsGames({ command, question }: StoredResult): boolean {
  return ["tune", "audit", "best"].includes(command) && question?.files?.length === 0;
}

// A result becomes the scenario that it was played with.
async function openResult(
  work: Work,
  clerk: Clerk,
  name: string,
  text: string,
  result: StoredResult,
) {
  const files = { ...Object.fromEntries(work.files), [name]: text };
  const outcome = await clerk.run(["new", name, "--result", "1"], files);
  if (outcome.status !== 0) return outcome.errors;
  work.scenario = name.replace(/\.json$/i, "-scenario.json");
  const scenario = textOf(outcome);
  addFile(
    work,
    work.scenario,
    choseItsGames(result) ? scenario.replace(/^ {2}"games":.*\n/m, "") : scenario,
  );
  editsOf(work).changes.clear();
  editsOf(work).options.clear();
  return [];
}

// Returns what could not be opened, and why. Of several, a scenario that no other names is chosen.
export async function openFiles(work: Work, clerk: Clerk, files: File[]): Promise<string[]> {
  const troubles: string[] = [];
  const opened = new Map<string, string>();
  for (const file of files) {
    const name = file.name.replace(/^[-.]+/, "");
    if (!isFileName(name)) {
      troubles.push(`${file.name} is not a scenario or a result (.json), or a rules file (.lua).`);
    } else if (file.size > LARGEST_FILE) {
      troubles.push(`${file.name} is too large for this page.`);
    } else {
      opened.set(name, decodeFile(new Uint8Array(await file.arrayBuffer())));
    }
  }
  const isNamed = (name: string) =>
    [...opened].some(
      ([other, text]) => other !== name && !isRulesFile(other) && text.includes(name),
    );
  for (const [name, text] of [...opened].sort(([a], [b]) => +isNamed(b) - +isNamed(a))) {
    const result = isRulesFile(name) ? null : asResult(text);
    if (result) {
      const errors = result.dice ? [] : await openResult(work, clerk, name, text, result);
      troubles.push(...errors);
      if (errors.length === 0) askAgain(work, result);
    } else {
      addFile(work, name, text);
      work.scenario = name;
      work.view = isRulesFile(name) ? "rules" : "run";
    }
  }
  return troubles;
}
