// All that the user has done. It is kept in the browser, and part of it travels in a link.
import type { Files } from "../engine/messages";
import { fromBase64, toBase64, unzip, zip } from "./bytes";
import { withChanges, type Form, type Row } from "./form";
import { canBeKept, isTableName, type Kept, type Pair } from "./kept";

// What was done to one scenario. Maps, since a stranger may choose the keys.
export interface Edits {
  changes: Map<string, string | Row[]>; // by parameter, or by the path of a value in a list
  options: Map<string, string>; // by "games", "seed" or "VIEW.FIELD"
  links: Pair[]; // as typed, so perhaps unfinished
  counts: Pair[];
  kept: Map<string, Kept>; // by view
  areOpened?: boolean; // just as a file or a link gave them, so the next may replace them
}

export interface Work {
  scenario: string; // a built-in name, or one of the files
  view: string;
  files: Map<string, string>;
  edits: Map<string, Edits>; // by scenario
}

// Every format must open for ever. An older page refuses a newer one, rather than drop part of it.
const FORMAT = 2; // 1 had no links, counts or kept options
export const STORED_AS = "muster";
const LARGEST_LINK = 4 << 20; // unpacked

export function freshWork(): Work {
  return { scenario: "heliograph", view: "run", files: new Map(), edits: new Map() };
}

export function freshEdits(): Edits {
  return { changes: new Map(), options: new Map(), links: [], counts: [], kept: new Map() };
}

export function editsOf(work: Work): Edits {
  const edits = work.edits.get(work.scenario) ?? freshEdits();
  work.edits.set(work.scenario, edits);
  return edits;
}

export function keptOf(work: Work): Kept {
  return editsOf(work).kept.get(work.view) ?? { options: [] };
}

// The rows that are filled in. A link with no formula undoes the scenario's own.
export function definitionsOf(form: Form, edits: Edits): Pick<Edits, "links" | "counts"> {
  const named = (rows: Pair[]) =>
    rows.map(([name, text]): Pair => [name.trim(), text.trim()]).filter(([name]) => name);
  return {
    links: named(edits.links).filter(
      ([path, text]) => text || Object.hasOwn(form.links ?? {}, path),
    ),
    counts: named(edits.counts).filter(([, text]) => text),
  };
}

// The formulas in force, by path.
export function linksOf(form: Form, edits: Edits): Map<string, string> {
  const own = Object.entries(form.links ?? {}).filter(([path]) => !edits.changes.has(path));
  const all = new Map([...own, ...definitionsOf(form, edits).links]);
  return new Map([...all].filter(([, formula]) => formula));
}

// The form as it would be if the scenario had the user's changes, links and counts.
export function withEdits(form: Form, edits: Edits): Form {
  const { counts } = definitionsOf(form, edits);
  const labels = counts.map(([name]): Pair => [
    name,
    name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " "),
  ]);
  return {
    ...withChanges(form, edits.changes),
    links: Object.fromEntries(linksOf(form, edits)),
    counts: { ...form.counts, ...Object.fromEntries(counts) },
    metrics: { ...form.metrics, ...Object.fromEntries(labels) },
  };
}

// Such a name can be neither an option nor a path.
export function isFileName(name: string): boolean {
  return /^[^-./\\\p{Cc}][^/\\\p{Cc}]{0,200}\.(json|lua)$/iu.test(name);
}

export function isRulesFile(name: string): boolean {
  return /\.lua$/i.test(name);
}

export function unusedName(work: Work, name: string): string {
  const isUsed = (each: string) => work.files.has(each) || each === keptOf(work).table?.[0];
  let unused = name;
  for (let number = 2; isUsed(unused); number++) unused = name.replace(/(?=\.\w+$)/, `-${number}`);
  return unused;
}

// Other files may refer to it by this name, so it is an earlier file that moves aside.
export function addFile(work: Work, name: string, text: string): void {
  const earlier = work.files.get(name);
  if (earlier !== undefined && earlier !== text) {
    const aside = unusedName(work, name);
    const edits = work.edits.get(name);
    work.files.set(aside, earlier);
    if (edits) work.edits.set(aside, edits);
    work.edits.delete(name);
  }
  work.files.set(name, text);
}

export function basedOn(scenario: string): Record<string, string> {
  return { [isRulesFile(scenario) ? "ruleset" : "extends"]: scenario };
}

function definedBy({ changes, links, counts, kept }: Edits): string[] {
  const tables = [...kept.values()].flatMap(({ table }) => (table ? [table] : []));
  return [...changes, ...links, ...counts, ...tables].map((each) => JSON.stringify(each));
}

// Edits of the user's that these would undo move to a scenario of their own, whose name is returned.
export function replaceEdits(work: Work, edits: Edits): string | undefined {
  const [earlier, defined] = [editsOf(work), new Set(definedBy(edits))];
  const own = earlier.areOpened ? [] : definedBy(earlier);
  const isUndone = own.some((each) => !defined.has(each));
  work.edits.set(work.scenario, { ...edits, areOpened: isUndone || own.length === 0 });
  if (!isUndone) return undefined;
  const stem = work.scenario.replace(/\.\w+$/, "").slice(0, 180);
  const aside = unusedName(work, `${stem}-as-it-was.json`);
  work.files.set(aside, `${JSON.stringify(basedOn(work.scenario), null, 2)}\n`);
  work.edits.set(aside, earlier);
  return aside;
}

// The scenario's own file, and any that it names.
export function filesInUse(work: Work): Files {
  const used = new Map([...work.files].filter(([name]) => name === work.scenario));
  for (const [user, text] of used)
    for (const [name, other] of work.files)
      if (!isRulesFile(user) && text.includes(name)) used.set(name, other);
  return Object.fromEntries(used);
}

function toText(work: Work): string {
  return JSON.stringify({ format: FORMAT, ...work }, (_, value: unknown) =>
    value instanceof Map ? [...(value as Map<string, unknown>)] : value,
  );
}

function text(value: unknown): string {
  if (typeof value !== "string") throw new TypeError("not text");
  return value;
}

function mapOf<T>(pairs: unknown, read: (value: unknown) => T): Map<string, T> {
  return new Map((pairs as unknown[][]).map(([key, value]) => [text(key), read(value)]));
}

function readChange(change: unknown): string | Row[] {
  if (!Array.isArray(change)) return text(change);
  return change.map((row: object) => Object.fromEntries(mapOf(Object.entries(row), text)));
}

function readPair(pair: unknown): Pair {
  return [text((pair as unknown[])[0]), text((pair as unknown[])[1])];
}

function readKept(kept: unknown): Kept {
  const found = kept as { table?: unknown; options: unknown[] };
  const table = found.table ? readPair(found.table) : undefined;
  const options = found.options.map(readPair);
  if ((table && !isTableName(table[0])) || !options.every(canBeKept))
    throw new TypeError("not muster's");
  return { table, options };
}

function readEdits(edits: unknown): Edits {
  const {
    changes,
    options,
    links = [],
    counts = [],
    kept = [],
    areOpened,
  } = edits as Record<string, unknown[]>;
  return {
    changes: mapOf(changes, readChange),
    options: mapOf(options, text),
    links: links.map(readPair),
    counts: counts.map(readPair),
    kept: mapOf(kept, readKept),
    areOpened: Boolean(areOpened),
  };
}

// Throws unless it is whole and of the right shape.
function fromText(json: string): Work {
  const found = JSON.parse(json) as Record<string, unknown>;
  const work = {
    scenario: text(found.scenario),
    view: text(found.view),
    files: mapOf(found.files, text),
    edits: mapOf(found.edits, readEdits),
  };
  const hasScenario = work.files.has(work.scenario) || /^\w[\w-]*$/.test(work.scenario);
  const isKnown = found.format === 1 || found.format === FORMAT;
  if (!isKnown || !hasScenario || ![...work.files.keys()].every(isFileName))
    throw new TypeError("not muster's");
  return work;
}

export function storedWork(): Work {
  try {
    return fromText(localStorage.getItem(STORED_AS) ?? "");
  } catch {
    return freshWork();
  }
}

// Returns false if the browser will not keep it.
export function storeWork(work: Work): boolean {
  try {
    localStorage.setItem(STORED_AS, toText(work));
    return true;
  } catch {
    return false;
  }
}

// The work without what belongs to other scenarios.
function questionOf(work: Work): string {
  return toText({
    ...work,
    files: new Map(Object.entries(filesInUse(work))),
    edits: new Map([[work.scenario, { ...editsOf(work), areOpened: undefined }]]),
  });
}

// Takes the stored files and edits, but stays on its scenario and view. Returns whether its question changed.
export function takeStoredWork(work: Work): boolean {
  const [before, inHand] = [questionOf(work), editsOf(work)];
  const { files, edits } = storedWork();
  if (work.files.has(work.scenario) && !files.has(work.scenario))
    work.scenario = freshWork().scenario;
  Object.assign(work, { files, edits });
  if (questionOf(work) !== before) return true;
  edits.set(work.scenario, inHand); // the controls write to this one
  return false;
}

// Returns null if it would be too large to follow.
export async function linkTo(work: Work): Promise<string | null> {
  const question = questionOf(work);
  if (new Blob([question]).size > LARGEST_LINK) return null;
  return `${location.href.replace(/#.*/, "")}#${toBase64(await zip(question))}`;
}

// Takes up the question that follows a link's #, and keeps the user's own files. Throws if it is damaged.
export async function followLink(work: Work, packed: string): Promise<void> {
  const asked = fromText(new TextDecoder().decode(await unzip(fromBase64(packed), LARGEST_LINK)));
  for (const [name, contents] of asked.files) addFile(work, name, contents);
  work.scenario = asked.scenario;
  work.view = asked.view;
  replaceEdits(work, editsOf(asked));
}
