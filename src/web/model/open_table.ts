// Opens a CSV, which muster itself reads: see src/cli/reopen/table.h.
import { jsonOf, type Clerk } from "../engine/engine";
import type { Files } from "../engine/messages";
import { askAgain, askOfDice, succeeded, writtenAs, type Origin } from "./asking_again";
import { basedOn } from "./command";
import type { Pair } from "./kept";
import { addFile, editsOf, type Work } from "./work";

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
  rows: number;
  sum: number;
}

// A spreadsheet may have rounded the figures of a row by this much.
const ROUNDING = 1e-7;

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

function readTable(files: Files, clerk: Clerk, name: string, bytes: Uint8Array | undefined) {
  return clerk.run(["__table", name], { ...files, [name]: bytes ?? "" });
}

function originOf(work: Work, clerk: Clerk, name: string, table: OwnTable): Origin {
  return {
    name,
    async isSame(written, playedWith) {
      const outcome = await readTable(playedWith, clerk, name, writtenAs(written, "csv"));
      const again = outcome.status === 0 ? (jsonOf(outcome) as OwnTable) : null;
      return again?.rows === table.rows && Math.abs(again.sum - table.sum) <= ROUNDING * table.rows;
    },
    doubt: doubtOf(table, work),
    caveat:
      table.command === "tune"
        ? "A CSV does not record the range that was searched, so only the values that it lists are tried."
        : undefined,
  };
}

// The page has no --rules, so a file joins them to the scenario, under its name if that is free.
function withHouseRules(work: Work, { scenario, rules }: OwnTable): string {
  if (!rules) return scenario;
  const name = `${scenario.replace(/\.(json|lua)$/, "-house-rules")}.json`;
  addFile(work, name, `${JSON.stringify({ ...basedOn(scenario), rules }, null, 2)}\n`);
  return name;
}

function sweepOver(work: Work, table: Pair): void {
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
  const table = jsonOf(
    succeeded(await readTable(Object.fromEntries(work.files), clerk, name, bytes)),
  ) as OwnTable | PointsTable;
  if (!("command" in table)) {
    sweepOver(work, [name, table.points]);
    return undefined;
  }
  const { command, options, points } = table;
  if (command === "dice") {
    askOfDice(work, new Map(options).get("notation") ?? "", options);
  } else {
    const pointsName = name.replace(/^(.{1,180}).*\.\w+$/, "$1-points.csv");
    await askAgain(work, clerk, withHouseRules(work, table), {
      command,
      options,
      table: points ? [pointsName, points] : undefined,
    });
  }
  return originOf(work, clerk, name, table);
}
