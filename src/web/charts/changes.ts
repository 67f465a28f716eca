// What a change does to the odds: an audit's changes, and best play.
import * as Plot from "@observablehq/plot";
import type { Change } from "../model/results";
import { chart, COLOURS, OUTCOMES, PERCENT, shortened, type Drawing, type Key } from "./chart";

const MOST_CHANGES = 14;

// A long change takes two lines, since its value alone may tell it from the next.
function fitted(change: string, room: number): string {
  const lines = change.length > room ? change.split(/(?==)/) : [change];
  return lines.map((line) => shortened(line, room)).join("\n");
}

export function drawAudit({ answer, form, width }: Drawing): HTMLElement[] {
  const changes = (answer.audit?.changes ?? [])
    .filter(({ verdict }) => verdict === "matters")
    .slice(0, MOST_CHANGES);
  if (changes.length === 0) return [];
  const y = ({ path, value }: Change) => `${path}=${String(value)}`;
  const fill = ({ difference }: Change) => (difference > 0 ? COLOURS.win_a : COLOURS.win_b);
  const marginLeft = Math.min(width / 2, 260);
  const options = {
    height: 32 * changes.length + 60,
    marginLeft,
    x: {
      tickFormat: (share: number) => String(Number((100 * share).toFixed(2))),
      ticks: width - marginLeft > 300 ? 5 : 3,
      grid: true,
      label: "Points",
      labelArrow: "none" as const,
    },
    y: {
      domain: changes.map(y),
      label: null,
      tickSize: 0,
      tickFormat: (name: string) => fitted(name, Math.floor(marginLeft / 8)),
    },
    color: { type: "identity" as const },
    marks: [
      Plot.barX(changes, { x: "difference", y, fill }),
      Plot.ruleY(changes, { x1: "low", x2: "high", y }),
      Plot.ruleX([0]),
    ],
  };
  // What side A loses may go to draws, and not to side B.
  const key: Key = [
    [`${form.outcomes.win_a ?? ""}: more often`, COLOURS.win_a],
    ["less often", COLOURS.win_b],
  ];
  return [chart("The changes that matter most", width, options, key)];
}

export function drawBest({ answer: { best }, form, width }: Drawing): HTMLElement[] {
  if (!best) return [];
  const rows = Object.entries({ "As it stands": best.before, "Best play": best.outcomes });
  const seen = OUTCOMES.filter((outcome) => rows.some(([, rates]) => rates[outcome].rate > 0));
  const parts = rows.flatMap(([y, rates]) =>
    seen.map((outcome) => ({ y, x: rates[outcome].rate, fill: COLOURS[outcome] })),
  );
  const options = {
    height: 130,
    marginLeft: 90,
    marginBottom: 28,
    x: PERCENT,
    y: { domain: rows.map(([name]) => name), label: null, tickSize: 0 },
    color: { type: "identity" as const },
    marks: [Plot.barX(parts, { x: "x", y: "y", fill: "fill" })],
  };
  const key: Key = seen.map((outcome) => [form.outcomes[outcome] ?? "", COLOURS[outcome]]);
  return [chart("How the games end", width, options, key)];
}
