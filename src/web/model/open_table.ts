// Opens a CSV, which muster itself reads: see src/cli/reopen/table.h.
import { jsonOf, type Clerk } from "../engine/engine";
import {
  askAgain,
  askOfDice,
  succeeded,
  writtenAs,
  type Likeness,
  type Origin,
} from "./asking_again";
import { scenarioCommand } from "./command";
import type { Form } from "./form";
import type { Pair } from "./kept";
import { addFile, basedOn, editsOf, filesInUse, type Work } from "./work";

interface PointsTable {
  points: string;
}

interface OwnTable {
  command: string;
  options: Pair[];
  scenario: string;
  rules?: string;
  points?: string;
  complete: boolean;
}

const UNRECORDED: Record<string, string> = {
  tune: "It does not record the tolerance, or every condition.",
  best: "It does not record which tactics were searched, or the tolerance.",
  audit: "It does not record a precision.",
};

function doubtOf({ command, scenario, complete }: OwnTable, work: Work): string {
  if (!complete) return "Its play was stopped early.";
  return [
    work.files.has(scenario) && `Is this page’s ${scenario} the file that it was played with?`,
    UNRECORDED[command],
    "It may have been changed since, or be from another version of muster.",
    "The same result as JSON holds its whole question.",
  ]
    .filter(Boolean)
    .join(" ");
}

const ONLY_LISTED =
  "A CSV does not record the range that was searched, so only the values that it lists are tried.";

async function likenessOf(clerk: Clerk, opened: Uint8Array, again?: Uint8Array): Promise<Likeness> {
  const files = { "opened.csv": opened, "again.csv": again ?? "" };
  const outcome = await clerk.run(["__table", ...Object.keys(files)], files);
  return outcome.status === 0 ? (jsonOf(outcome) as { likeness: Likeness }).likeness : "different";
}

// The page has no --rules, so a file joins them to the scenario, under its name if that is free.
function withHouseRules(work: Work, { scenario, rules }: OwnTable): string {
  if (!rules) return scenario;
  const name = `${scenario.replace(/\.(json|lua)$/, "-house-rules")}.json`;
  addFile(work, name, `${JSON.stringify({ ...basedOn(scenario), rules }, null, 2)}\n`);
  return name;
}

// Throws unless muster will play the rows.
async function tryPoints(work: Work, clerk: Clerk, [name, table]: Pair): Promise<void> {
  const form = jsonOf(succeeded(await clerk.run(["__form", work.scenario], filesInUse(work))));
  const { words, files } = scenarioCommand(work, form as Form, { table });
  const outcome = await clerk.tryOut({
    words: ["sweep", ...words, "--points", name, "--games", "1"],
    files: { ...files, [name]: table },
  });
  if (outcome) succeeded(outcome);
}

async function sweepOver(work: Work, clerk: Clerk, table: Pair): Promise<void> {
  const { scenario } = work; // the user may choose another meanwhile
  await tryPoints({ ...work }, clerk, table);
  work.scenario = scenario;
  const { kept, options } = editsOf(work);
  kept.set("sweep", { table, options: [] });
  options.delete("sweep.path2"); // or else each row would be crossed with it
  options.delete("sweep.values2");
  work.view = "sweep";
}

export async function openTable(
  work: Work,
  clerk: Clerk,
  name: string,
  bytes: Uint8Array,
): Promise<Origin | undefined> {
  const files = { ...Object.fromEntries(work.files), [name]: bytes };
  const outcome = succeeded(await clerk.run(["__table", name], files));
  const table = jsonOf(outcome) as OwnTable | PointsTable;
  if (!("command" in table)) {
    await sweepOver(work, clerk, [name, table.points]);
    return undefined;
  }
  const { command, options, points } = table;
  const caveats = command === "tune" ? [ONLY_LISTED] : [];
  if (command === "dice") {
    askOfDice(work, new Map(options).get("notation") ?? "", options);
  } else {
    const pointsName = name.replace(/^(.{1,180}).*\.\w+$/, "$1-points.csv");
    const aside = await askAgain(work, clerk, withHouseRules(work, table), {
      command,
      options,
      table: points ? [pointsName, points] : undefined,
    });
    if (aside) caveats.push(`Your earlier changes are kept as the scenario ${aside}.`);
  }
  return {
    name,
    likenessTo: (written) => likenessOf(clerk, bytes, writtenAs(written, "csv")),
    doubt: doubtOf(table, work),
    caveat: caveats.join(" "),
  };
}
