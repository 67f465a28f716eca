// An answer: muster's headline, the charts, and the rest of its report.
import { drawAudit, drawBest } from "../charts/changes";
import type { Drawing } from "../charts/chart";
import { drawSweep } from "../charts/curves";
import { drawDice, drawMetric } from "../charts/spreads";
import { drawReplay, drawTimeline } from "../charts/stages";
import { drawTable } from "../charts/table";
import { drawTuning } from "../charts/tuning";
import type { Outcome } from "../engine/messages";
import type { Likeness, Origin } from "../model/asking_again";
import type { Form } from "../model/form";
import type { Answer, TableLayout } from "../model/results";
import { element, fill } from "./dom";
import { forThePage, sectionsOf } from "./words";

export interface Played {
  key: string; // of its command
  command: string;
  form: Form;
  outcome: Outcome;
  answer: Answer | null;
  layout: TableLayout | null;
  checked?: { origin: Origin; likeness: Likeness };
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

function mapOf({ form, answer }: Played): string[] {
  const name = form.params.find(({ type }) => type === "lines")?.name ?? "";
  const lines = answer?.results?.[0]?.params[name];
  return Array.isArray(lines) ? lines.map(String) : [];
}

// The interval is set in smaller type, so that the answer stands out.
function makeHeadline(line: Element): void {
  const parts = line.textContent.split(/(\([\d.]+% interval: [^)]*\)[.,]?)/);
  fill(line, ...parts.map((part, i) => (i % 2 ? element("small", {}, part) : part)));
  Object.assign(line, { className: "verdict", role: "heading", ariaLevel: "2" });
}

// A sweep's figures are laid out for a terminal, and its chart says the same.
function withListingsFolded(sections: HTMLElement[]): HTMLElement[] {
  const listings = sections.filter((section) => section.querySelector("pre"));
  if (listings.length === 0) return sections;
  const summary = element("summary", {}, "All the figures");
  const rest = sections.filter((section) => !listings.includes(section));
  return [element("details", { className: "words" }, summary, ...listings), ...rest];
}

function checkInWords({ origin, likeness }: NonNullable<Played["checked"]>): HTMLElement {
  const words = {
    same: `Played again, with the same figures as ${origin.name}.`,
    rounded: `Played again, with figures that round to those of ${origin.name}.`,
    different: `These figures do not match ${origin.name}. ${origin.doubt}`,
  }[likeness];
  const className = `checked ${likeness === "different" ? "trouble" : "help"}`;
  return element("p", { className, role: "status" }, words, origin.caveat && ` ${origin.caveat}`);
}

// Returns the headline.
export function drawAnswer(into: HTMLElement, played: Played, ...actions: HTMLElement[]) {
  const { command, form, outcome, answer, layout } = played;
  const width = into.clientWidth;
  const sections = sectionsOf(outcome.output);
  const charts = answer ? (painters[command]?.({ answer, form, width }) ?? []) : [];
  const [title, next] = sections[0]?.querySelectorAll(".bold") ?? [];
  const verdict = command === "replay" ? undefined : next; // a story has bold lines of its own
  const headline = verdict ?? title;
  if (verdict) title?.classList.add("title");
  if (headline) makeHeadline(headline);
  const isSweep = command !== "replay" && charts.length > 0 && (answer?.results?.length ?? 0) > 1;
  const before = sections.splice(0, command === "run" && !isSweep ? 2 : 1);
  fill(
    into,
    played.checked && checkInWords(played.checked),
    ...before,
    ...actions,
    ...charts,
    layout && drawTable(layout, mapOf(played), width),
    ...(isSweep ? withListingsFolded(sections) : sections),
    ...outcome.errors.map((line) => element("p", { className: "help" }, forThePage(line))),
  );
  into.className = command;
  return headline;
}
