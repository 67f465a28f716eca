// What the charts share. Their colours are those of style.css, so they follow dark mode.
import * as Plot from "@observablehq/plot";
import type { Form } from "../model/form";
import type { Answer, Interval } from "../model/results";
import { element } from "../parts/dom";

export interface Drawing {
  answer: Answer;
  form: Form;
  width: number;
}

export const OUTCOMES = ["win_a", "draw", "unfinished", "win_b"] as const;

export const COLOURS = {
  win_a: "var(--side-a)",
  win_b: "var(--side-b)",
  draw: "var(--neither)",
  unfinished: "var(--warning)",
  going: "var(--line)",
  other: "var(--series-3)", // a count or a metric,
};

export const PERCENT = { domain: [0, 1], tickFormat: ".0%", ticks: 5, grid: true, label: null };

// With so many games that neither side wins, an even game is visibly short of a half.
export const isOftenUndecided = (draw: number, unfinished: number) => draw + unfinished >= 0.005;

export const wholeTicks = (value: number) => (Number.isInteger(value) ? String(value) : "");

export type Key = [label: string, colour: string][];

export function chart(title: string, width: number, options: Plot.PlotOptions, key: Key = []) {
  const swatches = key.map(([label, colour]) => {
    const swatch = element("i");
    swatch.style.background = colour;
    return element("span", {}, swatch, label);
  });
  const picture = Plot.plot({
    width,
    height: 250,
    marginLeft: 44,
    marginBottom: 42,
    marginTop: 16,
    style: { fontSize: "13px", fontFamily: "inherit", overflow: "visible" },
    ariaLabel: title,
    ...options,
  });
  picture.setAttribute("role", "img");
  return element(
    "figure",
    {},
    element("figcaption", {}, title),
    key.length > 0 && element("div", { className: "key" }, ...swatches),
    picture,
  );
}

export function shortened(words: string, length: number): string {
  return words.length > length ? `${words.slice(0, length - 1)}…` : words;
}

// No number of games shows that an outcome is certain, or impossible.
export function perCent({ value, low, high }: Interval & { value: number }): string {
  if (value === 0) return `<${Math.ceil(100 * high)}`;
  if (value === 1) return `>${Math.floor(100 * low)}`;
  const rounded = Math.round(100 * value);
  return rounded === 100 ? ">99" : rounded === 0 ? "<1" : String(rounded);
}
