// The questions that the page can ask. Each is a command, with a few of its options as fields.
import { option } from "./command";
import { isLinked, slotsOf, usualToVary, valuesToTry, type Form, type Single } from "./form";

export interface Field {
  name: string;
  label: string;
  help?: string;
  initial?: string;
  example?: string;
  choices?: [value: string, label: string][];
  suggestions?: [value: string, label: string][];
  isSwitch?: boolean; // for the option of the same name
  resets?: string; // a field that a change to this one sets back
  lack?: string; // why the question cannot be asked as this field stands
  tries?: { slot: Single; isSearch: boolean }; // what `initial` suggests values for
}

export type Values = (field: string) => string;

export interface View {
  name: string;
  label: string;
  command: string;
  purpose?: string; // if the command's own summary will not do
  button?: string; // a long question waits for it; any other is answered at once
  fields: (form: Form, values: Values) => Field[];
  words: (values: Values) => string[];
}

const NOTHING_TO_VARY = "This game has no parameter to vary.";
const NO_TACTICS =
  'This game has no tactics to choose among. In a rules file, a parameter becomes one with side = "a" or side = "b".';

// A suggestion such as turns= is only the start of a value.
function numberLacking(value: string): string | undefined {
  return /[=<>]\s*$/.test(value) ? `Now put a number after ${value.trim()}` : undefined;
}

function varyFields(form: Form, values: Values, suffix: string, isSearch: boolean): Field[] {
  const slots = slotsOf(form)
    .filter((slot) => !["text", "lines", "faces"].includes(slot.type))
    .filter((slot) => !isLinked(form, slot))
    .sort((a, b) => Number(b.leading) - Number(a.leading));
  const usual = suffix ? undefined : (usualToVary(form) ?? slots[0]);
  const chosen = slots.find((slot) => slot.name === values(`path${suffix}`)) ?? usual;
  const choices = slots.map((slot): [string, string] => [slot.name, slot.label]);
  const path: Field = {
    name: `path${suffix}`,
    label: suffix ? "And also" : "Vary",
    initial: usual?.name,
    choices: suffix ? [["", "Nothing else"], ...choices] : choices,
    resets: `values${suffix}`,
  };
  if (!chosen) return [{ ...path, lack: suffix ? undefined : NOTHING_TO_VARY }];
  const suggested = valuesToTry(chosen, isSearch);
  const initial = form.playable?.get(`${chosen.name}=${suggested}`) ?? suggested;
  const help = chosen.choices
    ? `Write all, or some of these: ${chosen.choices.join(", ")}`
    : "A range (0..12), one with a step (0..100:10), or a list (2,4,8)";
  const tries = { slot: chosen, isSearch };
  return [path, { name: `values${suffix}`, label: "Over these values", help, initial, tries }];
}

function varyWords(values: Values, suffix: string): string[] {
  const path = values(`path${suffix}`);
  return path ? ["--vary", `${path}=${values(`values${suffix}`)}`] : [];
}

const DETAILS: Field = { name: "details", label: "Show everything", isSwitch: true };

const BEST_PLAY: Field = {
  name: "best-play",
  label: "With best tactics (far slower)",
  isSwitch: true,
};

function sideField({ sides, tacticians = ["a", "b"] }: Form): Field {
  const each: [string, string][] = [
    ["a", sides[0]],
    ["b", sides[1]],
  ];
  const choices = each.filter(([side]) => tacticians.includes(side));
  return {
    name: "side",
    label: "For",
    choices: [["", "Both sides"], ...choices],
    lack: choices.length > 0 ? undefined : NO_TACTICS,
  };
}

function targetField({ outcomes, metrics }: Form, value: string): Field {
  const means = Object.entries(metrics).map(([name, label]): [string, string] => [
    `${name}=`,
    `${label}, on average`,
  ]);
  return {
    name: "target",
    label: "Aim for",
    example: "an even game",
    help: `Or how often you want “${outcomes.win_a ?? ""}” (60%), or an average from the list`,
    suggestions: [["even", "An even game"], ...means],
    lack: numberLacking(value),
  };
}

function givenField({ gauges }: Form, value: string): Field {
  const suggestions = Object.entries(gauges).map(([name, label]): [string, string] => [
    `${name}=`,
    label,
  ]);
  return {
    name: "given",
    label: "Given that",
    example: "such as strength_a=3",
    help: `strength_a is “${gauges.strength_a ?? ""}”. A range (=2..4) or a limit (>=3) will do`,
    suggestions,
    lack: numberLacking(value),
  };
}

const odds: View = {
  name: "run",
  label: "Odds",
  command: "run",
  purpose: "Change any of the scenario’s numbers, and the odds follow.",
  fields: () => [DETAILS],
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
      targetField(form, values("target")),
      ...(form.tacticians?.length === 0 ? [] : [BEST_PLAY]),
      DETAILS,
    ],
    words: (values) => [...varyWords(values, ""), ...option("target", values("target"))],
  },
  {
    name: "sweep",
    label: "Sweep",
    command: "sweep",
    purpose:
      "Play the scenario at many values of its parameters. Or open a CSV with a column for each, to play its rows.",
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
      DETAILS,
    ],
    words: (values) => option("kind", values("kind")),
  },
  {
    name: "best",
    label: "Best tactics",
    command: "best",
    button: "Search",
    fields: (form) => [sideField(form), DETAILS],
    words: (values) => option("side", values("side")),
  },
  {
    name: "timeline",
    label: "Timeline",
    command: "timeline",
    fields: (form, values) => [
      {
        name: "after",
        label: `The odds after ${form.stage}`,
        help: "Leave it blank for the whole game",
        example: "such as 3",
      },
      ...(values("after") ? [givenField(form, values("given"))] : []),
      DETAILS,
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
          ...Object.keys(form.counts ?? {}).map((name): [string, string] => [
            name,
            `The first to be counted: ${form.metrics[name] ?? name}`,
          ]),
          ...Object.entries(form.metrics).map(([name, label]): [string, string] => [
            `max:${name}`,
            `The one with the most: ${label}`,
          ]),
        ],
      },
      ...(values("find") ? [] : [{ name: "game", label: "Game", example: "1" }]),
      { name: "odds", label: `With the odds after each ${form.stage}`, isSwitch: true },
    ],
    words: (values) => [...option("find", values("find")), ...option("game", values("game"))],
  },
  {
    name: "dice",
    label: "Dice",
    command: "dice",
    fields: () => [
      {
        name: "notation",
        label: "Dice",
        help: "Such as 3d6, 10d6>=4 (count the hits), 4d6kh3 (keep the highest three), 3d6! (roll sixes again), d% or dav. Put vs between two rolls to compare them",
        initial: "2d6+1 vs d12",
      },
      DETAILS,
    ],
    words: (values) => [values("notation").replace(/^-+(?![\dd( ])/i, "")], // never an option
  },
  { ...odds, name: "rules", label: "Your own rules" },
];

export function viewNamed(name: string): View {
  return views.find((view) => view.name === name) ?? odds;
}
