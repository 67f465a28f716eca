// Plays the question in hand, and shows its progress, its answer or what is wrong with it.
import { jsonOf, type Engine } from "./engine/engine";
import type { Command, Outcome } from "./engine/messages";
import type { Origin } from "./model/asking_again";
import { scenarioCommand, withoutOwnPlace } from "./model/command";
import { slotsOf, withPlainLabels, type Form } from "./model/form";
import { commandOf, fieldsOf } from "./model/question";
import type { Answer, TableLayout } from "./model/results";
import { viewNamed } from "./model/views";
import { editsOf, filesInUse, unusedName, withEdits } from "./model/work";
import type { Page } from "./page";
import { drawAnswer, type Played } from "./parts/answer";
import { setBusy } from "./parts/busy";
import { button, byId, element, fill, keepingFocus } from "./parts/dom";
import { markFaults } from "./parts/field";
import { Status } from "./parts/status";
import { forThePage } from "./parts/words";

const NO_ANSWER = 3; // an exit status that still comes with a report
const SAVED = "the answer.json";

function resultNames(page: Page, command: string): string[] {
  return ["json", "csv", "txt"].map((kind) => unusedName(page.work, `${command}-result.${kind}`));
}

export class Player {
  private readonly status = new Status(byId("status"), () => this.stop());
  private readonly played = new Map<string, Played>(); // the last of each command
  private playing = ""; // a key
  private cancellations = 0; // the same key may be played again before the first has ended
  private expected?: { key: string; origin: Origin };

  constructor(
    private readonly page: Page,
    private readonly engine: Engine,
  ) {}

  private get view() {
    return viewNamed(this.page.work.view);
  }

  // The last answer, if it is to the question as it now stands.
  private get current(): Played | undefined {
    const { work, form } = this.page;
    const last = this.played.get(this.view.command);
    return form && last?.key === JSON.stringify(commandOf(work, form)) ? last : undefined;
  }

  resultFiles(): Outcome["written"] | null {
    const written = Object.entries(this.current?.outcome.written ?? {});
    return written.length ? Object.fromEntries(written.filter(([name]) => name !== SAVED)) : null;
  }

  // The question in hand is that of an opened file, which its answer is to be checked against.
  expect(origin: Origin, form: Form): void {
    this.expected = { key: JSON.stringify(commandOf(this.page.work, form)), origin };
  }

  private async checked(key: string, outcome: Outcome): Promise<Played["checked"]> {
    if (this.expected?.key !== key) return undefined;
    const { origin } = this.expected;
    return { origin, likeness: await origin.likenessTo(outcome.written) };
  }

  // Brings the answer up to date. A long question is played only if the user has `asked`.
  async follow(asked = false): Promise<void> {
    const { work, form, awaitsRules } = this.page;
    if (!form) return;
    const command = commandOf(work, form);
    const key = JSON.stringify(command);
    if (key === this.playing && !awaitsRules) return;
    this.cancel();
    this.showTrouble([]);
    this.draw();
    if (awaitsRules) return;
    const lack = fieldsOf(work, form).find((field) => field.lack)?.lack;
    if (lack) this.showNote(lack);
    else if (asked || (!this.current && !this.view.button)) await this.play(command, key, form);
  }

  private async play({ words, files }: Command, key: string, form: Form): Promise<void> {
    const { command } = this.view;
    const names = resultNames(this.page, command);
    const outputs = names.flatMap((name) => ["-o", name]);
    const hasOneAnswer = command === "best" || (command === "tune" && !words.includes("--for"));
    if (hasOneAnswer) outputs.push("--save", SAVED);
    const labelled = this.labelled(form);
    const layout = command === "run" ? this.layoutOf(form) : null;
    const { cancellations } = this;
    this.setPlaying(key);
    const outcome = await this.engine.run({ words: [...words, ...outputs], files }, (progress) =>
      this.status.playing(progress),
    );
    if (!outcome) return;
    const json = outcome.written[names[0] ?? ""];
    const answer = json ? (JSON.parse(new TextDecoder().decode(json)) as Answer) : null;
    const isAnswered = answer && (outcome.status === 0 || outcome.status === NO_ANSWER);
    const checked = isAnswered ? await this.checked(key, outcome) : undefined;
    const played = {
      key,
      command,
      form: await labelled,
      outcome,
      answer,
      checked,
      layout: await layout,
    };
    if (this.cancellations !== cancellations) return;
    if (isAnswered) this.played.set(command, played);
    this.setPlaying("");
    this.draw();
    if (isAnswered) return;
    if (outcome.status === NO_ANSWER) this.showNote(forThePage(outcome.errors.at(-1) ?? ""));
    else this.showTrouble(outcome.errors);
    // The story up to a mistake in the rules shows how it came about.
    if (command === "replay" && outcome.output.length > 0)
      drawAnswer(byId("answer"), { ...played, answer: null, outcome: { ...outcome, errors: [] } });
  }

  // The form that labels the charts. The user may have renamed a side.
  private async labelled(form: Form): Promise<Form> {
    const { work, clerk } = this.page;
    const edits = structuredClone(editsOf(work));
    const sets = slotsOf(form).flatMap(({ name, type }) => {
      const change = edits.changes.get(name);
      return type === "text" && typeof change === "string" ? ["--set", `${name}=${change}`] : [];
    });
    const outcome =
      sets.length > 0
        ? await clerk.run(["__form", work.scenario, ...sets], filesInUse(work))
        : null;
    return withEdits(
      outcome?.status === 0 ? withPlainLabels(jsonOf(outcome) as Form) : form,
      edits,
    );
  }

  private async layoutOf(form: Form): Promise<TableLayout | null> {
    if (!form.params.some(({ type }) => type === "lines")) return null;
    const { words, files } = scenarioCommand(this.page.work, form);
    const outcome = await this.page.clerk.run(["__layout", ...words], files);
    return outcome.status === 0 ? (jsonOf(outcome) as TableLayout | null) : null;
  }

  private setPlaying(key: string): void {
    this.playing = key;
    setBusy(this, key !== "");
    if (key) this.status.playing();
    else this.status.resting();
  }

  cancel(): void {
    this.cancellations++;
    this.engine.stop();
    this.setPlaying("");
  }

  stop(): void {
    if (!this.playing) return;
    this.cancel();
    const again = button("Play again", () => this.follow(true));
    this.showNote("Stopped. Fewer games give a rougher answer sooner. ", again);
    again.focus();
  }

  // Why there is no answer, when nothing is wrong.
  private showNote(...contents: (string | HTMLElement)[]): void {
    fill(byId("trouble"), element("p", { className: "unanswered" }, ...contents));
  }

  showTrouble(errors: string[]): void {
    const lines = errors.map((line) => forThePage(withoutOwnPlace(this.page.work, line)));
    fill(
      byId("trouble"),
      lines.length > 0 && element("pre", { className: "trouble" }, lines.join("\n")),
    );
    markFaults(byId("parameters"), errors);
    this.page.editor.markMistakes(errors);
    if (lines[0]) this.status.resting(lines[0], byId("trouble"));
  }

  // An answer to an earlier form of the question stays, dimmed, until the new one comes.
  draw(): void {
    const into = byId("answer");
    const last = this.played.get(this.view.command);
    const isRelevant =
      last && (last.form.title === this.page.form?.title || last.command === "dice");
    if (!isRelevant || this.page.awaitsRules) {
      fill(into);
      return;
    }
    const saved = this.current?.outcome.written[SAVED];
    const adopt = () =>
      this.page.adopt(`${last.command}-answer.json`, new TextDecoder().decode(saved));
    keepingFocus(() => {
      const headline = drawAnswer(
        into,
        last,
        ...(saved ? [button("Make this my scenario", adopt)] : []),
      );
      if (this.current && !this.playing) this.status.resting(headline?.textContent, headline);
    });
    into.classList.toggle("stale", !this.current);
    const { button: label } = this.view;
    if (label && !this.current)
      into.prepend(
        element(
          "p",
          { className: "outdated" },
          `This is an earlier answer. Press “${label}” for a new one.`,
        ),
      );
  }
}
