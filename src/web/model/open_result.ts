// Opens a result in JSON: it becomes the scenario that it was played with, and its question.
import { textOf, type Clerk } from "../engine/engine";
import {
  askAgain,
  askOfDice,
  Refusal,
  succeeded,
  writtenAs,
  type Origin,
  type Question,
} from "./asking_again";
import type { Pair } from "./kept";
import type { Point } from "./results";
import { addFile, type Work } from "./work";

// A replay has these at its top.
interface Played {
  scenario?: string;
  point?: Point;
  links?: Record<string, string>;
  counts?: Record<string, string>;
  outcomes?: unknown;
  metrics?: unknown;
}

interface Tuned {
  for: Point;
  target: string;
  tolerance: number;
  where: string[];
  candidates?: { point: Point }[];
}

interface StoredResult extends Played {
  command: string;
  confidence?: number;
  results?: Played[];
  game?: number;
  audit?: unknown;
  best?: unknown;
  position?: unknown;
  dice?: { notation: string }[];
  tune?: Tuned[];
  question?: { options?: Record<string, unknown>; files?: unknown[] };
}

// What these did is in the parameters, the links, the counts and the seed of each result.
const IN_THE_SCENARIO = ["set", "link", "count", "seed"];
const USUAL_CONFIDENCE = 0.95;

export function asResult(text: string): StoredResult | null {
  try {
    const found = JSON.parse(text) as Record<string, unknown>;
    const isResult = "results" in found || "story" in found || Array.isArray(found.dice);
    return isResult ? (found as unknown as StoredResult) : null;
  } catch {
    return null; // a scenario may have comments
  }
}

const firstOf = (result: StoredResult): Played => result.results?.[0] ?? result;

// An older result has no question, but its answer tells much of it.
function impliedOptions({ confidence, tune = [] }: StoredResult): Record<string, unknown> {
  const [first] = tune;
  const valuesOf = (path: string) => [...new Set(tune.map((each) => each.for[path]))].join();
  const options = {
    confidence: confidence && confidence !== USUAL_CONFIDENCE ? [confidence] : [],
    target: first ? [first.target] : [],
    tolerance: first ? [first.tolerance] : [],
    where: first?.where ?? [],
    for: Object.keys(first?.for ?? {}).map((path) => `${path}=${valuesOf(path)}`),
  };
  return Object.fromEntries(Object.entries(options).filter(([, values]) => values.length > 0));
}

function optionsOf(result: StoredResult): Pair[] {
  const options = result.question?.options ?? impliedOptions(result);
  const given = Object.entries(options).flatMap(([name, values]) => {
    const all = Array.isArray(values) && values.length > 0 ? values.map(String) : ["on"];
    return IN_THE_SCENARIO.includes(name) ? [] : all.map((value): Pair => [name, value]);
  });
  const { links = {}, counts = {} } = firstOf(result);
  return [
    ...given,
    ...Object.entries(links).map((link): Pair => ["link", link.join("=")]),
    ...Object.entries(counts).map((count): Pair => ["count", count.join(":")]),
    ...(result.game ? [["game", String(result.game)] as Pair] : []),
  ];
}

function pointsOf(result: StoredResult): Point[] {
  if (result.command === "tune")
    return result.tune?.[0]?.candidates?.map(({ point }) => point) ?? [];
  if (!["run", "sweep", "timeline"].includes(result.command)) return [];
  const own = result.results?.filter(({ scenario }) => scenario === firstOf(result).scenario) ?? [];
  return own.flatMap(({ point = {} }) => (Object.keys(point).length > 0 ? [point] : []));
}

function asTable(points: Point[]): string {
  const paths = Object.keys(points[0] ?? {});
  const cell = (value: unknown) =>
    /^[\w.+-]+$/.test(String(value)) ? String(value) : `"${String(value).replaceAll('"', '""')}"`;
  const heading = paths.map((path) => path.replace(/^params\./i, "params.$&"));
  const rows = [heading, ...points.map((point) => paths.map((path) => point[path]))];
  return rows.map((row) => `${row.map(cell).join(",")}\n`).join("");
}

// Points that came from a file are read from the results, since the file is not among them.
function questionOf(name: string, result: StoredResult): Question {
  const { command } = result;
  const options = optionsOf(result);
  const has = (option: string) => options.some(([each]) => each === option);
  if (has("vary") && !has("points")) return { command, options };
  const points = pointsOf(result);
  if (points.length === 0 && command === "tune")
    throw new Refusal([
      `${name} took its candidates from a file, and does not list them. Open its scenario, and choose them under “Fair value”.`,
    ]);
  if (points.length === 0 || (command === "run" && points.length === 1))
    return { command, options };
  return {
    command: command === "run" ? "sweep" : command,
    options: options.filter(([option]) => option !== "vary"),
    table: [name.replace(/^(.{1,180}).*\.json$/i, "$1-points.csv"), asTable(points)],
  };
}

// These commands choose how many games to play, and would be bound by the number that they chose.
function choseItsGames({ command, question }: StoredResult): boolean {
  const points = question?.options?.points ? 1 : 0;
  return ["tune", "audit", "best"].includes(command) && question?.files?.length === points;
}

// The links and counts go to the page's own controls, where they can be changed and removed.
function withoutDefinitions(text: string, result: StoredResult): string {
  const { links, counts, ...first } = firstOf(result);
  if (!links && !counts) return text;
  return JSON.stringify(result.results ? { ...result, results: [first] } : first);
}

function figuresOf({ results, audit, best, position }: StoredResult) {
  return [results?.map(({ outcomes, metrics }) => [outcomes, metrics]), audit, best, position];
}

// A later muster may give more figures than the file has.
function hasFigures(again: unknown, opened: unknown): boolean {
  if (typeof opened === "number") return again === opened;
  if (typeof opened !== "object" || !opened) return true;
  const others = again as Record<string, unknown> | undefined;
  return Object.entries(opened).every(([key, each]) => hasFigures(others?.[key], each));
}

function doubtOf(result: StoredResult): string {
  const first = firstOf(result).scenario;
  if (result.command === "compare" || result.results?.some(({ scenario }) => scenario !== first))
    return "It holds several scenarios, and the page plays only the first.";
  return result.question
    ? "It may be from another version of muster, or have been stopped early, or its scenario may have chosen how many games to play."
    : "It is from an older muster, which did not record its whole question, and may have rolled other dice.";
}

function originOf(name: string, result: StoredResult): Origin | undefined {
  if (!result.results) return undefined;
  return {
    name,
    likenessTo(written) {
      const again = JSON.parse(
        new TextDecoder().decode(writtenAs(written, "json")),
      ) as StoredResult;
      return hasFigures(figuresOf(again), figuresOf(result)) ? "same" : "different";
    },
    doubt: doubtOf(result),
  };
}

export async function openResult(
  work: Work,
  clerk: Clerk,
  [name, text]: Pair,
  result: StoredResult,
): Promise<Origin | undefined> {
  if (result.dice) {
    askOfDice(work, result.dice.map(({ notation }) => notation).join(" vs "));
    return undefined;
  }
  const files = { ...Object.fromEntries(work.files), [name]: withoutDefinitions(text, result) };
  const written = textOf(succeeded(await clerk.run(["new", name, "--result", "1"], files)));
  const question = questionOf(name, result);
  const scenario = name.replace(/\.json$/i, "-scenario.json");
  addFile(
    work,
    scenario,
    choseItsGames(result) ? written.replace(/^ {2}"games":.*\n/m, "") : written,
  );
  await askAgain(work, clerk, scenario, question);
  return originOf(name, result);
}
