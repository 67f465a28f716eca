// The page as a whole: the user's work, and what must be redrawn when it changes.
import { jsonOf, type Clerk, type Engine } from "./engine/engine";
import type { Origin } from "./model/asking_again";
import { withPlainLabels, type Catalogue, type Form, type Help } from "./model/form";
import { withOffers } from "./model/offers";
import { fieldsOf } from "./model/question";
import { viewNamed, views } from "./model/views";
import {
  editsOf,
  filesInUse,
  freshWork,
  keptOf,
  storeWork,
  takeStoredWork,
  unusedName,
  type Work,
} from "./model/work";
import { busyUntil, setBusy } from "./parts/busy";
import { button, byId, element, fill, keepingFocus, showDialog } from "./parts/dom";
import { drawParameters } from "./parts/parameters";
import { drawQuestion } from "./parts/question_form";
import { RulesEditor } from "./parts/rules_editor";
import { drawRulesPanel, rulesFileOf } from "./parts/rules_panel";
import { drawScenarios } from "./parts/tools";
import { Player } from "./player";

// How long typing must pause before it is acted on, in milliseconds.
const AFTER_A_VALUE = 200;
const AFTER_LUA = 600;

const UNREADABLE = "The parameters will show here once the file can be read.";

export class Page {
  form: Form | null = null; // null while the scenario cannot be read
  readonly player: Player;
  readonly editor = new RulesEditor((name, text) => this.rulesChanged(name, text));
  private timer = 0;
  private version = 0; // of the scenario and its files
  private versionOfForm = 0;
  private follows = 0;
  private warnedOfStorage = false;

  constructor(
    readonly work: Work,
    readonly catalogue: Catalogue,
    private readonly help: Help,
    readonly clerk: Clerk,
    engine: Engine,
  ) {
    this.player = new Player(this, engine);
  }

  // The editor is blank, so any odds beneath it would be those of another game.
  get awaitsRules(): boolean {
    return this.work.view === "rules" && !rulesFileOf(this);
  }

  private store(): void {
    const hasFiles = this.work.files.size > 0 || keptOf(this.work).table;
    if (storeWork(this.work) || this.warnedOfStorage || !hasFiles) return;
    this.warnedOfStorage = true;
    showDialog(
      "Save your files",
      element("p", {}, "This browser will not keep them when the page is closed."),
    );
  }

  private soon(delay: number, action: () => Promise<void>): void {
    this.store();
    clearTimeout(this.timer);
    setBusy(this, true);
    this.timer = setTimeout(() => {
      this.stopWaiting();
      void action();
    }, delay);
  }

  private stopWaiting(): void {
    clearTimeout(this.timer);
    setBusy(this, false);
  }

  private readonly changed = () => this.soon(AFTER_A_VALUE, () => this.refresh());

  // A link or a count changes what the question's fields offer.
  private readonly parameterChanged = () => {
    editsOf(this.work).areOpened = false;
    this.drawFields();
    this.changed();
  };

  // What is typed into a blank editor begins a file. Returns the file's name.
  private rulesChanged(name: string, text: string): string {
    if (!name) name = this.work.scenario = unusedName(this.work, "my-rules.lua");
    this.work.files.set(name, text);
    this.version++;
    this.soon(AFTER_LUA, () => this.reload());
    return name;
  }

  private get isFormCurrent(): boolean {
    return this.form !== null && this.versionOfForm === this.version;
  }

  // While a scenario is being read, `form` is still that of the one before.
  async currentForm(): Promise<Form | null> {
    return this.isFormCurrent ? this.form : (await this.readForm()).form;
  }

  private async readForm() {
    let outcome = await this.clerk.run(["__form", this.work.scenario], filesInUse(this.work));
    // Dice need no scenario, so any form will do until another question is asked.
    const isBorrowed = outcome.status !== 0 && this.work.view === "dice";
    if (isBorrowed) outcome = await this.clerk.run(["__form", freshWork().scenario]);
    const form = outcome.status === 0 ? withPlainLabels(jsonOf(outcome) as Form) : null;
    return { form, isBorrowed, errors: outcome.errors };
  }

  private refresh(asked = false): Promise<void> {
    return this.isFormCurrent ? busyUntil(this.follow(asked)) : this.reload(asked);
  }

  // A question that waits for its button first learns from muster what it may offer.
  private async follow(asked: boolean): Promise<void> {
    const { work, form, version } = this;
    const turn = ++this.follows;
    if (!form || !viewNamed(work.view).button) return this.player.follow(asked);
    await this.player.follow();
    const offering = await withOffers(work, form, this.clerk);
    if (turn !== this.follows || version !== this.version) return;
    const shown = (each: Form) => JSON.stringify(fieldsOf(work, each));
    this.form = offering;
    if (shown(offering) !== shown(form)) keepingFocus(() => this.drawFields());
    await this.player.follow(asked);
  }

  async ask(): Promise<void> {
    this.stopWaiting();
    await this.refresh(true);
  }

  async reload(asked = false, origin?: Origin): Promise<void> {
    this.store();
    await busyUntil(this.load(asked, origin));
  }

  // Reads the scenario afresh, and redraws all that depends on it.
  private async load(asked: boolean, origin?: Origin): Promise<void> {
    const version = ++this.version;
    this.stopWaiting();
    this.player.cancel();
    drawScenarios(byId("scenario") as HTMLSelectElement, this);
    this.showRules(); // at once, or a keystroke would put the old text over a new file
    const { form, isBorrowed, errors } = await this.readForm();
    if (version !== this.version) return;
    this.form = form;
    this.versionOfForm = isBorrowed ? 0 : version;
    keepingFocus(() => {
      if (form)
        drawParameters(
          byId("parameters"),
          form,
          this.catalogue,
          editsOf(this.work),
          this.parameterChanged,
        );
      else fill(byId("parameters"), element("p", { className: "help" }, UNREADABLE));
      this.drawView();
    });
    if (form) {
      if (origin) this.player.expect(origin, form);
      await this.follow(asked);
    } else {
      this.player.cancel();
      this.player.draw();
      this.player.showTrouble(errors);
    }
  }

  private drawView(): void {
    const view = viewNamed(this.work.view);
    const tabs = views.map(({ name, label }) => {
      const tab = button(label, () => this.show(name));
      tab.id = `view-${name}`;
      tab.ariaCurrent = name === view.name ? "page" : null;
      return tab;
    });
    fill(byId("views"), ...tabs);
    document.body.dataset.view = view.name;
    this.showRules();
    if (view.name !== "rules") fill(byId("editor"));
    else if (!byId("editor").hasChildNodes()) drawRulesPanel(byId("editor"), this);
    this.drawFields();
  }

  private showRules(): void {
    const [name, text] = rulesFileOf(this) ?? ["", ""];
    this.editor.show(name, text);
  }

  private drawFields(): void {
    if (this.form && !this.awaitsRules)
      drawQuestion(byId("question"), this.work, this.form, this.help, this.changed);
    else fill(byId("question"));
  }

  private async show(view: string): Promise<void> {
    this.work.view = view;
    this.store();
    keepingFocus(() => this.drawView());
    await this.refresh();
  }

  // Takes up what another tab has stored, which this one would otherwise overwrite.
  // It stores nothing in reply, since that could undo what has been typed there meanwhile.
  async followOtherTab(): Promise<void> {
    if (takeStoredWork(this.work)) await busyUntil(this.load(false));
    else drawScenarios(byId("scenario") as HTMLSelectElement, this);
  }

  async choose(scenario: string): Promise<void> {
    this.work.scenario = scenario;
    await this.reload();
  }

  async adopt(name: string, text: string): Promise<void> {
    const unused = unusedName(this.work, name);
    this.work.files.set(unused, text);
    this.work.view = "run";
    byId("view-run").focus();
    await this.choose(unused);
  }
}
