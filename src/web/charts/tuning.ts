// The candidates of a tune, and its answer.
import * as Plot from "@observablehq/plot";
import type { Form } from "../model/form";
import type { Candidate, Outcomes, Point, Result } from "../model/results";
import {
  chart,
  COLOURS,
  isOftenUndecided,
  OUTCOMES,
  PERCENT,
  type Drawing,
  type Key,
} from "./chart";
import { axisOf, dotAt, labelOf, type Dot } from "./curves";

const THE_ANSWER = "var(--line)";

const isSame = (a: Point, b: Point | null) => JSON.stringify(a) === JSON.stringify(b);

// A measure is an outcome, a metric, or such as casualties_a.given_win_a.
function partsOf(measure: string): [name: string, given?: string] {
  const [name = "", given] = measure.split(".given_");
  return [name, given];
}

function freshDot({ point, outcomes, metrics }: Result, measure: string): Dot[] {
  const [name, given] = partsOf(measure);
  const metric = metrics[name];
  if (!metric) {
    const rate = outcomes[name as keyof Outcomes];
    return [dotAt(point, rate.rate, rate)];
  }
  const mean = given ? metric.mean_given[given] : metric.mean;
  return typeof mean === "number" ? [dotAt(point, mean, metric)] : [];
}

// The fresh games, which the words speak of, take the place of the search's own.
function dotsOf(candidates: Candidate[], results: Result[], measure: string): Dot[] {
  const unlisted = results.filter(
    ({ point }) => !candidates.some((each) => isSame(each.point, point)),
  );
  return [
    ...candidates.flatMap((each) => {
      const fresh = results.find(({ point }) => isSame(each.point, point));
      if (fresh) return freshDot(fresh, measure);
      return each.value === null ? [] : [dotAt(each.point, each.value, each)];
    }),
    ...unlisted.flatMap((result) => freshDot(result, measure)),
  ];
}

function captionOf(form: Form, measure: string, isRate: boolean): string {
  const [name, given] = partsOf(measure);
  const label = form.metrics[name] ?? form.outcomes[name] ?? name;
  const caption = isRate ? label : `${label}, on average`;
  return given ? `${caption}, under “${form.outcomes[given] ?? given}”` : caption;
}

// A result's point also has the values of --for, which a candidate's lacks.
function withoutCase(results: Result[], fixed: Point): Result[] {
  return results.map((result) => ({
    ...result,
    point: Object.fromEntries(Object.entries(result.point).filter(([path]) => !(path in fixed))),
  }));
}

export function drawTuning({ answer, form, width }: Drawing): HTMLElement[] {
  const [tuning, another] = answer.tune ?? [];
  if (!tuning || another) return [];
  const results = withoutCase(answer.results ?? [], tuning.for);
  const { candidates, best } = tuning;
  const [aimedAt = "", aim] = tuning.target.replace(/^m(ax|in):/, "").split("=");
  const isEven = aimedAt === "even";
  const measure = isEven ? "win_a" : aimedAt;
  const dots = dotsOf(candidates, results, measure);
  const paths = Object.keys((candidates[0] ?? results[0])?.point ?? {});
  if (dots.length === 0 || paths.length > 1) return []; // one axis cannot show two parameters
  // Where some games are not won, an even game is not at a half, but where the two sides meet.
  const hasBothSides =
    isEven &&
    (candidates.some(({ draw, unfinished }) => isOftenUndecided(draw, unfinished)) ||
      results.some(({ outcomes }) =>
        isOftenUndecided(outcomes.draw.rate, outcomes.unfinished.rate),
      ));
  const ofSideB = candidates.map((each) => ({ ...each, value: each.win_b }));
  const outcome = OUTCOMES.find((each) => each === measure);
  const isRate = outcome !== undefined || Object.hasOwn(form.counts ?? {}, measure);
  const label = captionOf(form, measure, isRate);
  const colour = COLOURS[outcome ?? "other"];
  const key: Key = [];
  if (hasBothSides) key.push([label, COLOURS.win_a], [form.outcomes.win_b ?? "", COLOURS.win_b]);
  if (best) key.push(["The answer", THE_ANSWER]);
  const options = {
    height: 300,
    x: axisOf(dots, labelOf(form, paths[0]), width),
    y: isRate ? PERCENT : { grid: true, label: null },
    marks: [
      Plot.ruleX(best ? [dotAt(best, 0, { low: 0, high: 0 })] : [], {
        x: "x",
        stroke: THE_ANSWER,
        strokeWidth: 14,
      }),
      Plot.ruleY(aim ? [Number(aim)] : isEven && !hasBothSides ? [0.5] : [], {
        strokeDasharray: "4 4",
        strokeOpacity: 0.5,
      }),
      Plot.ruleX(isRate ? dots : [], { x: "x", y1: "low", y2: "high", stroke: colour }),
      Plot.dot(dots, { x: "x", y: "value", fill: colour, r: 4 }),
      Plot.dot(hasBothSides ? dotsOf(ofSideB, results, "win_b") : [], {
        x: "x",
        y: "value",
        fill: COLOURS.win_b,
        r: 4,
      }),
    ],
  };
  const title = hasBothSides ? "Each side’s wins" : label;
  return [chart(`${title} (far values have fewer games)`, width, options, key)];
}
