// The rows of a table of points, which need not make a curve or a grid.
import * as Plot from "@observablehq/plot";
import { element } from "../parts/dom";
import { chart, PERCENT, perCent, shortened, wholeTicks } from "./chart";

export interface RatedPoint {
  values: (string | number)[];
  value: number;
  low: number;
  high: number;
}

// What is drawn at each point.
export interface Subject {
  title: string;
  colour: string;
  isEvenAtHalf?: boolean;
}

const MOST_BARS = 30;
const LETTER = 7.5; // its width, roughly

const inWords = (value: string | number | undefined) => String(value).replaceAll("_", " ");

function drawBars(
  { title, colour }: Subject,
  points: RatedPoint[],
  labels: string[],
  width: number,
) {
  const names = points.map(({ values }) => values.map(inWords).join(" · "));
  const longest = Math.max(...names.map((name) => name.length));
  const marginLeft = Math.min(LETTER * longest + 12, width * 0.55);
  const y = (_: RatedPoint, row: number) => row;
  const figure = chart(title, width, {
    height: 28 * points.length + 44,
    marginLeft,
    marginRight: 30,
    marginBottom: 28,
    marginTop: 6,
    x: { ...PERCENT, ticks: width - marginLeft > 300 ? 5 : 2 },
    y: {
      type: "band",
      label: null,
      tickSize: 0,
      padding: 0.25,
      tickFormat: (row: number) => shortened(names[row] ?? "", Math.floor(marginLeft / LETTER)),
    },
    marks: [
      Plot.barX(points, { x: "value", y, fill: colour, title: (_, row) => names[row] }),
      Plot.ruleY(points, { x1: "low", x2: "high", y }),
      Plot.text(points, {
        x: "high",
        y,
        text: perCent,
        textAnchor: "start",
        dx: 5,
      }),
    ],
  });
  figure.firstChild?.after(element("div", { className: "key" }, labels.join(" · ")));
  return figure;
}

// Every point against one column, so that a column which matters shows as a slope.
function drawScatter(
  points: RatedPoint[],
  column: number,
  label: string,
  colour: string,
  width: number,
) {
  const values = points.map((point) => point.values[column]);
  const isNumeric = values.every((value) => typeof value === "number");
  const room = Math.max(Math.floor(width / new Set(values).size / 8), 3);
  const scale = isNumeric
    ? { inset: 8, ticks: 5, tickFormat: values.every(Number.isInteger) ? wholeTicks : undefined }
    : { type: "point" as const, tickFormat: (value: string) => shortened(inWords(value), room) };
  return chart(label, width, {
    height: 190,
    marginBottom: 28,
    x: { label: null, tickSize: 0, ...scale },
    y: { ...PERCENT, ticks: 2 },
    marks: [Plot.dot(points, { x: values, y: "value", fill: colour, fillOpacity: 0.5, r: 3 })],
  });
}

export function drawPoints(
  subject: Subject,
  points: RatedPoint[],
  labels: string[],
  width: number,
) {
  if (points.length <= MOST_BARS) return drawBars(subject, points, labels, width);
  const each = width > 600 ? Math.floor(width / 2) : width;
  return element(
    "figure",
    {},
    element("figcaption", {}, subject.title),
    element(
      "div",
      { className: "key" },
      "Each dot is a point, shown against each parameter in turn.",
    ),
    element(
      "div",
      { className: "panels" },
      ...labels.map((label, column) => drawScatter(points, column, label, subject.colour, each)),
    ),
  );
}
