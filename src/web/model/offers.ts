// Asks muster what the declarations do not tell, so that a question offers nothing that is refused.
import { jsonOf, type Clerk } from "../engine/engine";
import { scenarioCommand } from "./command";
import {
  choicesOf,
  rangeToTry,
  spelledRange,
  valuesToTry,
  wholeValueOf,
  type Form,
  type Single,
} from "./form";
import { fieldsOf } from "./question";
import { basedOn, editsOf, filesInUse, unusedName, type Work } from "./work";

type Test = (values: (string | number)[]) => Promise<boolean>;

const MOST_TESTED = 100; // values of a range

// The rules may refuse a value for the sake of another parameter.
// __layout checks each point of a scenario's own sweep, and plays nothing.
function testOf(work: Work, form: Form, clerk: Clerk, path: string): Test {
  const { words, files } = scenarioCommand(work, form, { varied: [path] });
  const [operand = "", ...options] = words;
  const name = unusedName(work, "tested.json");
  return async (values) => {
    const scenario = JSON.stringify({ ...basedOn(operand), vary: { [path]: values } });
    const outcome = await clerk.run(["__layout", name, ...options], { ...files, [name]: scenario });
    return outcome.status === 0;
  };
}

function valuesBetween(from: number, to: number): number[] {
  const steps = Math.min(Math.abs(to - from), MOST_TESTED);
  return Array.from(
    { length: steps + 1 },
    (_, i) => from + Math.round(((to - from) * i) / (steps || 1)),
  );
}

async function furthestAllowed(allows: Test, from: number, to: number): Promise<number> {
  if (await allows(valuesBetween(from, to))) return to;
  let [good, bad] = [from, to];
  while (Math.abs(bad - good) > 1) {
    const middle = Math.round((good + bad) / 2);
    if (await allows(valuesBetween(good, middle))) good = middle;
    else bad = middle;
  }
  return good;
}

// Nothing, if the suggestion is to stand. With a mistake elsewhere, no value is allowed.
async function allowedValues(slot: Single, isSearch: boolean, allows: Test) {
  const choices = choicesOf(slot);
  if (choices) {
    if (await allows(choices)) return undefined;
    const verdicts = await Promise.all(choices.map((choice) => allows([choice])));
    return choices.filter((_, i) => verdicts[i]).join() || undefined;
  }
  if (!["whole", "score"].includes(slot.type)) return undefined;
  const [value, [low, high]] = [wholeValueOf(slot), rangeToTry(slot, isSearch)];
  if ((await allows(valuesBetween(low, high))) || !(await allows([value]))) return undefined;
  return spelledRange(
    [await furthestAllowed(allows, value, low), await furthestAllowed(allows, value, high)],
    isSearch,
  );
}

async function tacticiansOf(work: Work, clerk: Clerk): Promise<string[] | undefined> {
  const outcome = await clerk.run(
    ["describe", work.scenario, "--format", "json"],
    filesInUse(work),
  );
  if (outcome.status !== 0) return undefined;
  const { parameters } = jsonOf(outcome) as { parameters: { side?: string }[] };
  return ["a", "b"].filter((side) => parameters.some((each) => each.side === side));
}

export async function withOffers(work: Work, form: Form, clerk: Clerk): Promise<Form> {
  const { options } = editsOf(work);
  const needsSides = !form.tacticians && ["tune", "best"].includes(work.view);
  const tacticians = needsSides ? tacticiansOf(work, clerk) : form.tacticians;
  const playable = new Map(form.playable);
  for (const { key, tries } of fieldsOf(work, form)) {
    if (!tries || options.has(key)) continue;
    const { slot, isSearch } = tries;
    const suggested = valuesToTry(slot, isSearch);
    const allowed = await allowedValues(slot, isSearch, testOf(work, form, clerk, slot.name));
    playable.set(`${slot.name}=${suggested}`, allowed ?? suggested);
  }
  return { ...form, playable, tacticians: await tacticians };
}
