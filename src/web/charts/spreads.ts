// Bar charts: the spread of a metric, and the odds of a roll.
import * as Plot from "@observablehq/plot";
import { element, fill, select } from "../parts/dom";
import { chart, COLOURS, wholeTicks, type Drawing, type Key } from "./chart";

const MOST_BARS = 60;
let chosenMetric = ""; // it lasts from one answer to the next

// Each series has its own part of each value's width. Many values share a bar.
function bars(title: string, label: string, width: number, series: [number, number][][], key: Key) {
  const values = series.flat().map(([value]) => value);
  const low = values.reduce((a, b) => Math.min(a, b));
  const step = Math.ceil((values.reduce((a, b) => Math.max(a, b)) - low + 1) / MOST_BARS);
  const marks = series.map((shares, place) => {
    const bins = new Map<number, number>();
    for (const [value, share] of shares) {
      const start = value - ((value - low) % step);
      bins.set(start, (bins.get(start) ?? 0) + share);
    }
    const edge = (part: number) => step * (0.08 + (0.84 * part) / series.length) - 0.5;
    return Plot.rectY([...bins], {
      x1: ([start]: number[]) => (start ?? 0) + edge(place),
      x2: ([start]: number[]) => (start ?? 0) + edge(place + 1),
      y: "1",
      fill: place ? COLOURS.win_b : COLOURS.win_a,
    });
  });
  const x = {
    label,
    labelAnchor: "center",
    labelArrow: "none",
    tickFormat: wholeTicks,
    tickSize: 0,
  } as const;
  const y = { tickFormat: "~%", ticks: 5, grid: true, label: null };
  const caption = step > 1 ? `${title} (a bar adds up ${step} values)` : title;
  return chart(caption, width, { height: 210, x, y, marks: [...marks, Plot.ruleY([0])] }, key);
}

export function drawMetric({ answer, form, width }: Drawing): HTMLElement[] {
  const [result, ...others] = answer.results ?? [];
  const varied = Object.entries(result?.metrics ?? {}).filter(([, { min, max }]) => min < max);
  if (!result || others.length > 0 || varied.length === 0) return [];
  const holder = element("div");
  const draw = () => {
    const [name, metric] = varied.find(([each]) => each === chosenMetric) ?? varied[0] ?? [];
    if (!name || !metric) return;
    const shares = metric.histogram.map(([value, count]): [number, number] => [
      value,
      count / result.games,
    ]);
    chooser.value = name;
    fill(holder, bars("Share of the games", form.metrics[name] ?? name, width, [shares], []));
  };
  const chooser = select(
    varied.map(([name]) => [name, form.metrics[name] ?? name]),
    "",
    (name) => {
      chosenMetric = name;
      draw();
    },
  );
  Object.assign(chooser, { id: "charted", ariaLabel: "What to draw" });
  draw();
  return [element("div", { className: "chosen" }, chooser, holder)];
}

export function drawDice({ answer: { dice = [] }, width }: Drawing): HTMLElement[] {
  const key: Key = dice.map(({ notation }, i) => [notation, i ? COLOURS.win_b : COLOURS.win_a]);
  const series = dice.map(({ distribution }) => distribution);
  return [bars("The chance of each total", "Total", width, series, dice.length > 1 ? key : [])];
}
