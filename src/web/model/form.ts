// A scenario's declarations, as src/report/reference/form.c writes them. Every value is text.

export type Row = Record<string, string>;

export interface Declaration {
  name: string;
  label: string;
  type: string;
  kind: string;
  help: string;
  allowed?: string;
  min?: number;
  max?: number;
  choices?: string[];
  meanings?: Record<string, string>;
}

export interface Single extends Declaration {
  leading: boolean;
  value: string;
  low?: number;
  high?: number;
}

export interface List extends Declaration {
  leading: boolean;
  fields: Declaration[];
  rows: Row[];
}

export interface Form {
  title: string;
  notes: string;
  ruleset: string;
  source: string;
  stage: string;
  seed: string;
  sides: [string, string];
  outcomes: Record<string, string>;
  metrics: Record<string, string>;
  gauges: Record<string, string>;
  links?: Record<string, string>; // formulas, by path
  counts?: Record<string, string>; // conditions, by name
  kinds: Record<string, string>;
  params: (Single | List)[];
  // These two are asked for only when a question needs them: see offers.ts.
  tacticians?: string[]; // the sides, a and b, that have tactics
  playable?: Map<string, string>; // what the rules allow of a suggested PATH=VALUES
}

export interface Help {
  version: string;
  commands: Record<string, string>;
}

export interface Catalogue {
  rulesets: { name: string; title: string }[];
  scenarios: { name: string; ruleset: string; title: string }[];
}

export function isList(param: Single | List): param is List {
  return param.type === "list";
}

export function isNumber(param: Declaration): boolean {
  return ["whole", "score", "chance"].includes(param.type);
}

export function isLinked({ links = {} }: Form, { name }: Declaration): boolean {
  return Object.hasOwn(links, name);
}

// "A.orders" becomes "Redcoats: orders", and "Army b" becomes "Army B".
export function withPlainLabels(form: Form): Form {
  const plain = (label: string) =>
    label
      .replace(/ [ab]$/, (side) => side.toUpperCase())
      .replaceAll(".", ": ")
      .replace(/^[AB](?=:)/, (side) => form.sides[side === "A" ? 0 : 1]);
  return { ...form, params: form.params.map((each) => ({ ...each, label: plain(each.label) })) };
}

// A list's rows, with the changes that were made to the whole or to single values.
export function rowsOf(list: List, changes: Map<string, string | Row[]>): Row[] {
  const whole = changes.get(list.name);
  return (Array.isArray(whole) ? whole : list.rows).map((row) => {
    const changed = list.fields.flatMap(({ name }): [string, string][] => {
      const value = changes.get(`${list.name}.${row.name ?? ""}.${name}`);
      return typeof value === "string" ? [[name, value]] : [];
    });
    return { ...row, ...Object.fromEntries(changed) };
  });
}

// The form with the user's own values and rows.
export function withChanges(form: Form, changes: Map<string, string | Row[]>): Form {
  const params = form.params.map((param) => {
    if (isList(param)) return { ...param, rows: rowsOf(param, changes) };
    const value = changes.get(param.name);
    return typeof value === "string" ? { ...param, value } : param;
  });
  return { ...form, params };
}

// Each value that has a path, those in the rows of lists too.
export function slotsOf(form: Form): Single[] {
  return form.params.flatMap((param) =>
    isList(param)
      ? param.rows.flatMap((row) =>
          param.fields.map((field) => ({
            ...field,
            name: `${param.name}.${row.name ?? ""}.${field.name}`,
            label: `${param.label}, ${row.name ?? ""}: ${field.label.toLowerCase()}`,
            leading: param.leading && field === param.fields.find(isNumber),
            value: row[field.name] ?? "",
          })),
        )
      : [param],
  );
}

// The number that an umpire would change to balance the game. The attackers are usually declared last.
export function usualToVary(form: Form): Single | undefined {
  const numbers = (params: Form["params"]) =>
    slotsOf({ ...form, params }).filter(
      (slot) => slot.leading && isNumber(slot) && !isLinked(form, slot),
    );
  const inLists = numbers(form.params.filter(isList));
  const all = numbers(form.params);
  return inLists.at(-1) ?? all.filter(({ kind }) => kind !== "printed").at(-1) ?? all.at(-1);
}

// A new row's value may be blank.
export function wholeValueOf(slot: Single): number {
  const value = parseInt(slot.value);
  return Number.isNaN(value) ? Math.min(Math.max(slot.min ?? 1, 1), slot.max ?? 1) : value;
}

// The whole numbers round the one in force. A search goes further.
export function rangeToTry(slot: Single, isSearch: boolean): [low: number, high: number] {
  const value = wholeValueOf(slot);
  const reach = Math.max(Math.ceil(Math.abs(value) / 2), 5) * (isSearch ? 2 : 1);
  const least = Math.max(slot.min ?? -Infinity, value > 0 ? 1 : -Infinity); // none may mean no army
  const most = slot.max ?? Infinity;
  const low = Math.max(Math.min(value - reach, slot.low ?? value, most), least);
  return [low, Math.min(Math.max(value + reach, slot.high ?? value, low), most)];
}

// As --vary takes it: about a dozen values, or all of them for a search.
export function spelledRange([low, high]: [number, number], isSearch: boolean): string {
  const step = isSearch ? 1 : Math.ceil((high - low) / 12);
  return step > 1 ? `${low}..${high}:${step}` : `${low}..${high}`;
}

export function valuesToTry(slot: Single, isSearch: boolean): string {
  if (slot.type === "chance") return `${slot.min ?? 0}..${slot.max ?? 1}`;
  if (!isNumber(slot)) return slot.type === "dice" ? slot.value : "all";
  return spelledRange(rangeToTry(slot, isSearch), isSearch);
}

export function choicesOf(param: Declaration): string[] | undefined {
  return param.type === "switch" ? ["true", "false"] : param.choices;
}
