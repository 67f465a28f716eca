// An answer: muster's headline, the charts, and the rest of its report.
import { drawAudit, drawBest } from "../charts/changes";
import type { Drawing } from "../charts/chart";
import { drawSweep, drawTuning } from "../charts/curves";
import { drawDice, drawMetric } from "../charts/spreads";
import { drawReplay, drawTimeline } from "../charts/stages";
import { drawTable } from "../charts/table";
import type { Outcome } from "../engine/messages";
import type { Form } from "../model/form";
import type { Answer, TableLayout } from "../model/results";
import { element, fill } from "./dom";
import { sectionsOf } from "./words";

export interface Played {
  key: string; // of its command
  command: string;
  form: Form;
  outcome: Outcome;
  answer: Answer | null;
  layout: TableLayout | null;
}

const painters: Record<string, (drawing: Drawing) => HTMLElement[]> = {
  run: (drawing) => [...drawMetric(drawing), ...drawSweep(drawing)],
  tune: drawTuning,
  sweep: drawSweep,
  audit: drawAudit,
  best: drawBest,
  timeline: drawTimeline,
  replay: drawReplay,
  dice: drawDice,
};

// Returns the headline.
export function drawAnswer(into: HTMLElement, played: Played, ...actions: HTMLElement[]): string {
  const { command, form, outcome, answer, layout } = played;
  const width = into.clientWidth;
  const sections = sectionsOf(outcome.output);
  const charts = answer ? (painters[command]?.({ answer, form, width }) ?? []) : [];
  const [title, verdict] = sections[0]?.querySelectorAll(".bold") ?? [];
  title?.classList.add(verdict ? "title" : "verdict");
  verdict?.classList.add("verdict");
  const before = sections.splice(0, command === "run" ? 2 : 1);
  fill(
    into,
    ...before,
    ...actions,
    ...charts,
    layout && drawTable(layout, width),
    ...sections,
    ...outcome.errors.map((line) =>
      element("p", { className: "help" }, line.replace(/^muster: /, "")),
    ),
  );
  into.className = command;
  return (verdict ?? title)?.textContent ?? "";
}
