// The questions that the page can ask. Each is a command, with a few of its options as fields.
import { option } from "./command";
import { isNumber, slotsOf, valuesToTry, type Form } from "./form";

export interface Field {
  name: string;
  label: string;
  help?: string; // the option whose help explains it
  initial?: string;
  example?: string;
  choices?: [value: string, label: string][];
  isSwitch?: boolean;
  resets?: string; // a field that a change to this one sets back
}

export type Values = (field: string) => string;

export interface View {
  name: string;
  label: string;
  command: string;
  button?: string; // a long question waits for it; any other is answered at once
  fields: (form: Form, values: Values) => Field[];
  words: (values: Values) => string[];
}

function varyFields(form: Form, values: Values, suffix: string, isSearch: boolean): Field[] {
  const slots = slotsOf(form)
    .filter((slot) => !["text", "lines", "faces"].includes(slot.type) && !slot.link)
    .sort((a, b) => Number(b.leading) - Number(a.leading));
  const usual = suffix ? undefined : (slots.find(isNumber) ?? slots[0]);
  const chosen = slots.find((slot) => slot.name === values(`path${suffix}`)) ?? usual;
  const choices = slots.map((slot): [string, string] => [slot.name, slot.label]);
  const path: Field = {
    name: `path${suffix}`,
    label: suffix ? "And also" : "Vary",
    initial: usual?.name,
    choices: suffix ? [["", "Nothing else"], ...choices] : choices,
    resets: `values${suffix}`,
  };
  if (!chosen) return [path];
  const initial = valuesToTry(chosen, isSearch);
  return [path, { name: `values${suffix}`, label: "Over these values", help: "vary", initial }];
}

function varyWords(values: Values, suffix: string): string[] {
  const path = values(`path${suffix}`);
  return path ? ["--vary", `${path}=${values(`values${suffix}`)}`] : [];
}

const flag = (name: string, values: Values) => (values(name) ? [`--${name}`] : []);

const odds: View = {
  name: "run",
  label: "Odds",
  command: "run",
  fields: () => [],
  words: () => [],
};

export const views: View[] = [
  odds,
  {
    name: "tune",
    label: "Fair value",
    command: "tune",
    button: "Find it",
    fields: (form, values) => [
      ...varyFields(form, values, "", true),
      { name: "target", label: "Aim for", help: "target", example: "even" },
      { name: "best-play", label: "With best play", help: "best-play", isSwitch: true },
    ],
    words: (values) => [
      ...varyWords(values, ""),
      ...option("target", values("target")),
      ...flag("best-play", values),
    ],
  },
  {
    name: "sweep",
    label: "Sweep",
    command: "sweep",
    button: "Draw it",
    fields: (form, values) => [
      ...varyFields(form, values, "", false),
      ...varyFields(form, values, "2", false),
    ],
    words: (values) => [...varyWords(values, ""), ...varyWords(values, "2")],
  },
  {
    name: "audit",
    label: "Audit",
    command: "audit",
    button: "Audit it",
    fields: () => [
      {
        name: "kind",
        label: "Try",
        choices: [
          ["", "Rulings, supplied numbers and tactics"],
          ["ruling", "The rulings alone"],
          ["supplied", "The supplied numbers alone"],
          ["tactic", "The tactics alone"],
          ["printed", "All those, and the printed numbers"],
        ],
      },
    ],
    words: (values) => option("kind", values("kind")),
  },
  {
    name: "best",
    label: "Best tactics",
    command: "best",
    button: "Search",
    fields: ({ sides }) => [
      {
        name: "side",
        label: "For",
        choices: [
          ["", "Both sides"],
          ["a", sides[0]],
          ["b", sides[1]],
        ],
      },
    ],
    words: (values) => option("side", values("side")),
  },
  {
    name: "timeline",
    label: "Timeline",
    command: "timeline",
    fields: ({ stage }, values) => [
      { name: "after", label: `The odds after ${stage}`, help: "after", example: "such as 3" },
      ...(values("after")
        ? [{ name: "given", label: "Given that", help: "given", example: "such as strength_a=3" }]
        : []),
    ],
    words: (values) => [...option("after", values("after")), ...option("given", values("given"))],
  },
  {
    name: "replay",
    label: "Replay",
    command: "replay",
    fields: (form, values) => [
      {
        name: "find",
        label: "Tell",
        choices: [
          ["", "The game with this number"],
          ...Object.entries(form.outcomes).map(([name, label]): [string, string] => [
            name,
            `The first to end: ${label}`,
          ]),
          ...Object.entries(form.metrics).map(([name, label]): [string, string] => [
            `max:${name}`,
            `The one with the most: ${label}`,
          ]),
        ],
      },
      ...(values("find") ? [] : [{ name: "game", label: "Game", help: "game", example: "1" }]),
      { name: "odds", label: "With the odds", help: "odds", isSwitch: true },
    ],
    words: (values) => [
      ...option("find", values("find")),
      ...option("game", values("game")),
      ...flag("odds", values),
    ],
  },
  {
    name: "dice",
    label: "Dice",
    command: "dice",
    fields: () => [{ name: "notation", label: "Dice", help: "dice", initial: "2d6+1 vs d12" }],
    words: (values) => [values("notation").replace(/^-+(?![\dd( ])/i, "")], // never an option
  },
  { ...odds, name: "rules", label: "Your own rules" },
];

export function viewNamed(name: string): View {
  return views.find((view) => view.name === name) ?? odds;
}
