// What an opened file adds to a question: a table of points, and options that have no field.

export type Pair = [name: string, value: string];

export interface Kept {
  table?: Pair; // its file's name, and its text
  options: Pair[];
}

// No others are taken from a file or a link, since they go into a command that may be copied.
const LABELS = new Map(
  Object.entries({
    vary: "Vary",
    for: "For each of",
    where: "Only where",
    tolerance: "Tolerance",
    kind: "Try the kind",
    given: "Given that",
    by: "Odds by",
    precision: "Precision",
    confidence: "Confidence",
    table: "The CSV holds the table",
    csv: "The CSV is for",
  }),
);

export function canBeKept([name]: Pair): boolean {
  return LABELS.has(name);
}

export function keptInWords([name, value]: Pair): string {
  return `${LABELS.get(name) ?? name}: ${value}`;
}

export function isTableName(name: string): boolean {
  return /^[^-./\\\p{Cc}][^/\\\p{Cc}]{0,200}\.[ct]sv$/iu.test(name);
}

export function givesPoints({ table, options }: Kept): boolean {
  return table !== undefined || options.some(([name]) => name === "vary");
}

export function keptWords({ table, options }: Kept): string[] {
  const all: Pair[] = table ? [["points", table[0]], ...options] : options;
  return all.flatMap(([name, value]) => [`--${name}`, value]);
}

// A command refuses these options unless it writes a CSV.
export function shapesCsv({ options }: Kept): boolean {
  return options.some(([name]) => name === "table" || name === "csv");
}
