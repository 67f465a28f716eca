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
  link?: string;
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
  games: number;
  seed: string;
  sides: [string, string];
  outcomes: Record<string, string>;
  metrics: Record<string, string>;
  gauges: Record<string, string>;
  kinds: Record<string, string>;
  params: (Single | List)[];
}

export interface Help {
  version: string;
  commands: Record<string, string>;
  options: Record<string, string>;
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

// About a dozen values round the one in force, as --vary takes them. A search needs no step.
export function valuesToTry(slot: Single, isSearch: boolean): string {
  if (slot.type === "chance") return `${slot.min ?? 0}..${slot.max ?? 1}`;
  if (!isNumber(slot)) return slot.type === "dice" ? slot.value : "all";
  const value = parseInt(slot.value);
  const reach = Math.max(Math.ceil(Math.abs(value) / 2), 5);
  const low = Math.max(Math.min(value - reach, slot.low ?? value), slot.min ?? -Infinity);
  const high = Math.min(Math.max(value + reach, slot.high ?? value), slot.max ?? Infinity);
  const step = isSearch ? 1 : Math.ceil((high - low) / 12);
  return step > 1 ? `${low}..${high}:${step}` : `${low}..${high}`;
}
