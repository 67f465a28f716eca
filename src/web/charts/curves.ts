// A figure against the values of a parameter, or of several: a sweep.
import * as Plot from "@observablehq/plot";
import { slotsOf, type Form } from "../model/form";
import type { Point, Rate, Result } from "../model/results";
import {
  chart,
  COLOURS,
  isOftenUndecided,
  PERCENT,
  perCent,
  shortened,
  wholeTicks,
  type Drawing,
  type Key,
} from "./chart";
import { drawPoints, type Subject } from "./points";

const SERIES = [1, 2, 3, 4, 5, 6].map((number) => `var(--series-${number})`);

export interface Dot {
  x: number | string;
  series: string;
  value: number;
  low: number;
  high: number;
}

export function dotAt(
  point: Point,
  value: number,
  { low, high }: { low: number; high: number },
): Dot {
  const [x = "", ...rest] = Object.values(point);
  return { x: typeof x === "number" ? x : String(x), series: rest.join(", "), value, low, high };
}

export function labelOf(form: Form, path = ""): string {
  return slotsOf(form).find(({ name }) => name === path)?.label ?? path;
}

export function axisOf(dots: Dot[], label: string, width: number): Plot.ScaleOptions {
  const common = { label, labelAnchor: "center", labelArrow: "none" } as const;
  if (dots.every(({ x }) => Number.isInteger(x)))
    return { ...common, tickFormat: wholeTicks, tickSize: 0, inset: 8 };
  if (dots.every(({ x }) => typeof x === "number")) return { ...common, inset: 8 };
  const domain = [...new Set(dots.map(({ x }) => x))];
  const room = Math.max(Math.floor(width / domain.length / 8), 3);
  return {
    ...common,
    type: "point",
    domain,
    tickFormat: (x) => shortened(String(x).replaceAll("_", " "), room),
  };
}

const tint = (colour: string, depth: number) =>
  `color-mix(in srgb, ${colour} ${60 * depth}%, var(--card))`;

// More than a few curves are told apart better as shades.
function drawGrid(subject: Subject, dots: Dot[], labels: string[], width: number): HTMLElement {
  const rows = [...new Set(dots.map(({ series }) => series))];
  const columns = [...new Set(dots.map(({ x }) => x))];
  const shade = ({ value }: Dot) =>
    subject.isEvenAtHalf
      ? tint(value > 0.5 ? COLOURS.win_a : COLOURS.win_b, 2 * Math.abs(value - 0.5))
      : tint(subject.colour, value);
  const fits = width / columns.length > 30;
  const ticks = columns.filter((_, i) => i % Math.ceil((40 * columns.length) / width) === 0);
  return chart(subject.title, width, {
    height: Math.min(28 * rows.length, 600) + 70,
    marginLeft: Math.min(24 + 8 * Math.max(...rows.map((row) => row.length), 2), width / 2),
    marginTop: 28,
    x: { type: "band", domain: columns, ticks, label: labels[0] },
    y: { type: "band", domain: rows, label: labels[1], labelAnchor: "top" },
    color: { type: "identity" },
    marks: [
      Plot.cell(dots, { x: "x", y: "series", fill: shade }),
      Plot.text(fits ? dots : [], {
        x: "x",
        y: "series",
        text: perCent,
        fontSize: width / columns.length > 45 ? 13 : 10,
      }),
    ],
  });
}

function drawCurves(subject: Subject, dots: Dot[], labels: string[], width: number): HTMLElement[] {
  const names = [...new Set(dots.map(({ series }) => series))];
  if (names.length > SERIES.length) return [drawGrid(subject, dots, labels, width)];
  const key: Key = names.map((name, i) => [
    `${labels[1] ?? ""}: ${name.replaceAll("_", " ")}`,
    SERIES[i] ?? "",
  ]);
  const isCurve = typeof dots[0]?.x === "number";
  const marks = [
    Plot.ruleY(subject.isEvenAtHalf ? [0.5] : [], { strokeDasharray: "4 4", strokeOpacity: 0.5 }),
    isCurve
      ? Plot.line(dots, { x: "x", y: "value", stroke: "series", strokeWidth: 2, sort: "x" })
      : Plot.ruleX(names.length === 1 ? dots : [], {
          x: "x",
          y2: "value",
          y1: 0,
          stroke: "series",
          strokeOpacity: 0.3,
          strokeWidth: Math.min(width / dots.length / 2, 70),
        }),
    Plot.ruleX(dots, { x: "x", y1: "low", y2: "high", stroke: "series", strokeWidth: 2 }),
    Plot.dot(dots.length > 200 ? [] : dots, { x: "x", y: "value", fill: "series", r: 4 }),
    Plot.text(names.length === 1 && width / dots.length > 32 ? dots : [], {
      x: "x",
      y: "high",
      text: perCent,
      dy: -12,
    }),
  ];
  const options = {
    height: 300,
    marginTop: 26,
    x: axisOf(dots, labels[0] ?? "", width),
    y: PERCENT,
    color: { domain: names, range: names.length > 1 ? SERIES : [subject.colour] },
    marks,
  };
  return [chart(subject.title, width, options, names.length > 1 ? key : [])];
}

// Whether the points are every pairing of two parameters' values, or the values of one.
function isGrid(points: Point[]): boolean {
  const sizes = Object.keys(points[0] ?? {}).map(
    (path) => new Set(points.map((point) => point[path])).size,
  );
  const [across = 0, down = 0] = sizes;
  return sizes.length < 2 || (sizes.length === 2 && across * down === points.length);
}

// Side A's wins, side B's if they are not just the rest, and then each count.
export function drawSweep({ answer: { results = [] }, form, width }: Drawing): HTMLElement[] {
  if (results.length < 2) return [];
  const labels = Object.keys(results[0]?.point ?? {}).map((path) => labelOf(form, path));
  const draw = (subject: Subject, rateOf: (result: Result) => Rate) => {
    const rated = results.map((result) => ({ point: result.point, ...rateOf(result) }));
    if (isGrid(rated.map(({ point }) => point)))
      return drawCurves(
        subject,
        rated.map((each) => dotAt(each.point, each.rate, each)),
        labels,
        width,
      );
    const points = rated.map(({ point, rate, low, high }) => {
      const values = Object.values(point).map((each) =>
        typeof each === "number" ? each : String(each),
      );
      return { values, value: rate, low, high };
    });
    return [drawPoints(subject, points, labels, width)];
  };
  const titleOf = (name: string) =>
    `${form.outcomes[name] ?? form.metrics[name] ?? name}, in per cent`;
  const isEvenAtHalf = !results.some(({ outcomes }) =>
    isOftenUndecided(outcomes.draw.rate, outcomes.unfinished.rate),
  );
  const drawWins = (side: "win_a" | "win_b") =>
    draw(
      { title: titleOf(side), colour: COLOURS[side], isEvenAtHalf },
      ({ outcomes }) => outcomes[side],
    );
  const drawCount = (name: string) =>
    draw({ title: titleOf(name), colour: COLOURS.other }, ({ metrics }) => {
      const { mean = 0, low = 0, high = 0 } = metrics[name] ?? {};
      return { rate: mean, low, high };
    });
  return [
    ...drawWins("win_a"),
    ...(isEvenAtHalf ? [] : drawWins("win_b")),
    ...Object.keys(results[0]?.counts ?? {}).flatMap(drawCount),
  ];
}
