// Fills in the view and the fields that ask a result's question.
import { jsonOf, type Clerk } from "../engine/engine";
import type { Outcome } from "../engine/messages";
import { isList, type Form } from "./form";
import { canBeKept, type Pair } from "./kept";
import { viewNamed, type Field, type View } from "./views";
import {
  editsOf,
  filesInUse,
  freshEdits,
  replaceEdits,
  withEdits,
  type Edits,
  type Work,
} from "./work";

export interface Question {
  command: string;
  options: Pair[];
  table?: Pair;
}

export type Likeness = "same" | "rounded" | "different";

// The file that a question came from. Its answer must have the file's figures, or say that it has not.
export interface Origin {
  name: string;
  likenessTo: (written: Outcome["written"]) => Promise<Likeness> | Likeness;
  doubt: string; // why it might not
  caveat?: string; // said either way
}

// Why a file is not opened, as muster's messages.
export class Refusal extends Error {
  constructor(readonly lines: string[]) {
    super(lines.join("\n"));
  }
}

export function succeeded(outcome: Outcome): Outcome {
  if (outcome.status !== 0) throw new Refusal(outcome.errors);
  return outcome;
}

export function writtenAs(written: Outcome["written"], extension: string) {
  return Object.entries(written).find(
    ([name]) => /-result[-\d]*\.(\w+)$/.exec(name)?.[1] === extension,
  )?.[1];
}

function splitAt(mark: string, text: string): Pair {
  const [name = "", ...rest] = text.split(mark);
  return [name, rest.join(mark)];
}

const valuesOf = ({ options }: Question, option: string) =>
  options.filter(([name]) => name === option).map(([, value]) => value);

// A whole list or a map is taken from the form, where muster has read it.
function changesOf(sets: string[], changed: Form): Edits["changes"] {
  const changes: Edits["changes"] = new Map();
  for (const [path, value] of sets.map((set) => splitAt("=", set))) {
    const param = changed.params.find(({ name }) => name === path);
    if (param) changes.set(path, isList(param) ? param.rows : param.value);
    else if (!changes.has(splitAt(".", path)[0])) changes.set(path, value);
  }
  return changes;
}

function offers(field: Field | undefined, value: string): boolean {
  return field !== undefined && (field.choices?.some(([choice]) => choice === value) ?? true);
}

// Returns the options that no field can give.
function fillFields(view: View, form: Form, { options }: Edits, question: Question): Pair[] {
  const stored = (name: string) => options.get(`${view.name}.${name}`) ?? "";
  const field = (name: string) => view.fields(form, stored).find((each) => each.name === name);
  const suffix = (axis: number) => (axis ? String(axis + 1) : "");
  const axes = valuesOf(question, "vary").map((axis) => splitAt("=", axis));
  const doAxesFit = axes.every(([path], i) => offers(field(`path${suffix(i)}`), path));
  for (const [i, [path, values]] of (doAxesFit ? axes : []).entries()) {
    options.set(`${view.name}.path${suffix(i)}`, path);
    options.set(`${view.name}.values${suffix(i)}`, values);
  }
  return question.options.filter(([name, value]) => {
    if (name === "vary") return !doAxesFit;
    const isRepeated = canBeKept([name, value]) && valuesOf(question, name).length > 1;
    if (name === "games" || name === "seed") options.set(name, value);
    else if (!isRepeated && offers(field(name), value)) options.set(`${view.name}.${name}`, value);
    else return true;
    return false;
  });
}

// Goes to the scenario. Returns the name under which earlier changes to it are kept, if any are.
export async function askAgain(work: Work, clerk: Clerk, scenario: string, question: Question) {
  const view = viewNamed(question.command);
  const sets = valuesOf(question, "set");
  const words = ["__form", scenario, ...sets.flatMap((set) => ["--set", set])];
  const outcome = await clerk.run(words, filesInUse({ ...work, scenario }));
  const form = jsonOf(succeeded(outcome)) as Form;
  const edits = {
    ...freshEdits(),
    changes: changesOf(sets, form),
    links: valuesOf(question, "link").map((link) => splitAt("=", link)),
    counts: valuesOf(question, "count").map((count) => splitAt(":", count)),
  };
  const options = fillFields(view, withEdits(form, edits), edits, question).filter(canBeKept);
  edits.kept.set(view.name, { table: question.table, options });
  Object.assign(work, { scenario, view: view.name });
  return replaceEdits(work, edits);
}

// Dice have no scenario, so its edits stay.
export function askOfDice(work: Work, notation: string, options: Pair[] = []): void {
  work.view = "dice";
  editsOf(work).options.set("dice.notation", notation);
  editsOf(work).kept.set("dice", { options: options.filter(canBeKept) });
}
