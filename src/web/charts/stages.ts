// Charts by stage: a timeline, the odds from a position, and the odds of a replay.
import * as Plot from "@observablehq/plot";
import type { Outcomes, Stage } from "../model/results";
import { chart, COLOURS, OUTCOMES, PERCENT, wholeTicks, type Drawing, type Key } from "./chart";

const FEWEST_FOR_ODDS = 100; // games, as in the text

function axis(label: string) {
  return {
    label: label.charAt(0).toUpperCase() + label.slice(1),
    labelAnchor: "center",
    labelArrow: "none",
    tickFormat: wholeTicks,
    tickSize: 0,
  } as const;
}

function drawFan({ form, width }: Drawing, stages: Stage[], gauge: string, colour: string) {
  const rows = stages.flatMap(({ stage, gauges }) =>
    gauges[gauge] ? [{ stage, ...gauges[gauge] }] : [],
  );
  if (rows.every(({ p5, p95 }) => p5 === 0 && p95 === 0)) return [];
  const options = {
    height: 190,
    x: axis(form.stage),
    y: { grid: true, label: null, zero: true, ticks: 4, tickFormat: wholeTicks },
    marks: [
      Plot.areaY(rows, { x: "stage", y1: "p5", y2: "p95", fill: colour, fillOpacity: 0.22 }),
      Plot.line(rows, {
        x: "stage",
        y: "median",
        stroke: colour,
        strokeWidth: 2,
        marker: rows.length < 30,
      }),
    ],
  };
  const key: Key = [
    ["The middle game", colour],
    ["9 games in 10", `color-mix(in srgb, ${colour} 22%, transparent)`],
  ];
  return [
    chart(
      `${form.gauges[gauge] ?? gauge}, in the games that played the ${form.stage}`,
      width,
      options,
      key,
    ),
  ];
}

function drawEndings({ form, width }: Drawing, stages: Stage[]): HTMLElement {
  const share = (stage: Stage, part: keyof Outcomes | "going") =>
    part === "going" ? stage.going : stage.ended[part];
  const parts = (["win_a", "going", "draw", "unfinished", "win_b"] as const).filter((part) =>
    stages.some((stage) => share(stage, part) > 0),
  );
  const step = Math.ceil(stages.length / 100);
  const pieces = stages
    .filter((_, i) => (stages.length - 1 - i) % step === 0)
    .flatMap((stage) =>
      parts.map((part) => ({
        x1: stage.stage - 0.45 * step,
        x2: stage.stage + 0.45 * step,
        y: share(stage, part),
        fill: COLOURS[part],
      })),
    );
  const options = {
    height: 210,
    x: axis(form.stage),
    y: PERCENT,
    color: { type: "identity" as const },
    marks: [Plot.rectY(pieces, { x1: "x1", x2: "x2", y: "y", fill: "fill" })],
  };
  const key: Key = parts.map((part) => [form.outcomes[part] ?? "Still going", COLOURS[part]]);
  return chart("How the games stand", width, options, key);
}

function drawPosition({ answer, form, width }: Drawing): HTMLElement[] {
  const dots = (answer.position?.odds ?? [])
    .filter(({ games }) => games >= FEWEST_FOR_ODDS)
    .map(({ from, to, games, win_a }) => [(from + to) / 2, win_a / games]);
  const options = {
    x: { ...axis(form.gauges[answer.odds_by ?? ""] ?? ""), inset: 8 },
    y: PERCENT,
    marks: [Plot.line(dots, { stroke: COLOURS.win_a, strokeWidth: 2, marker: true })],
  };
  return dots.length > 1 ? [chart(`${form.outcomes.win_a ?? ""}, from here`, width, options)] : [];
}

export function drawTimeline(drawing: Drawing): HTMLElement[] {
  const { timeline = [], position } = drawing.answer;
  if (position) return drawPosition(drawing);
  const enough = Math.min(FEWEST_FOR_ODDS, (timeline[0]?.games ?? 0) / 100);
  const common = timeline.filter(({ games }) => games >= enough);
  if (common.length < 2) return [];
  return [
    ...drawFan(drawing, common, "strength_a", COLOURS.win_a),
    ...drawFan(drawing, common, "strength_b", COLOURS.win_b),
    drawEndings(drawing, common),
  ];
}

export function drawReplay({
  answer: { odds, turning_point },
  form,
  width,
}: Drawing): HTMLElement[] {
  if (!odds) return [];
  const endings = OUTCOMES.filter(
    (each) => each.startsWith("win") || odds.some((row) => row[each]),
  );
  const turn = turning_point ? [turning_point] : [];
  const options = {
    x: axis(form.stage),
    y: PERCENT,
    marks: [
      Plot.rectX(turn, {
        x1: (stage: number) => stage - 1,
        x2: (stage: number) => stage,
        fill: COLOURS.going,
      }),
      ...endings.map((y) => Plot.line(odds, { x: "stage", y, stroke: COLOURS[y], strokeWidth: 2 })),
    ],
  };
  const key: Key = endings.map((each) => [form.outcomes[each] ?? "", COLOURS[each]]);
  return [
    chart("The chance of each ending", width, options, [
      ...key,
      ...turn.map((): Key[0] => ["The turning point", COLOURS.going]),
    ]),
  ];
}
