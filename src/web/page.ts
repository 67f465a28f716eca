// The page as a whole: the user's work, and what must be redrawn when it changes.
import { jsonOf, type Clerk, type Engine } from "./engine/engine";
import type { Catalogue, Form, Help } from "./model/form";
import { viewNamed, views } from "./model/views";
import { editsOf, filesInUse, storeWork, unusedName, type Work } from "./model/work";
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

export class Page {
  form: Form | null = null; // null while the scenario cannot be read
  readonly player: Player;
  readonly editor = new RulesEditor((name, text) => {
    this.work.files.set(name, text);
    this.soon(AFTER_LUA, () => this.reload());
  });
  private timer = 0;
  private loads = 0;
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

  private store(): void {
    if (storeWork(this.work) || this.warnedOfStorage || this.work.files.size === 0) return;
    this.warnedOfStorage = true;
    showDialog(
      "Save your files",
      element("p", {}, "This browser will not keep them when the page is closed."),
    );
  }

  private soon(delay: number, action: () => Promise<void>): void {
    this.store();
    byId("answer").ariaBusy = "true";
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void action(), delay);
  }

  private readonly changed = () => this.soon(AFTER_A_VALUE, () => this.refresh());

  private refresh(asked = false): Promise<void> {
    return this.form ? this.player.follow(asked) : this.reload();
  }

  async ask(): Promise<void> {
    clearTimeout(this.timer);
    await this.refresh(true);
  }

  // Reads the scenario afresh, and redraws all that depends on it.
  async reload(): Promise<void> {
    const load = ++this.loads;
    clearTimeout(this.timer);
    this.store();
    this.player.cancel();
    byId("answer").ariaBusy = "true";
    drawScenarios(byId("scenario") as HTMLSelectElement, this);
    const outcome = await this.clerk.run(["__form", this.work.scenario], filesInUse(this.work));
    if (load !== this.loads) return;
    const form = outcome.status === 0 ? (jsonOf(outcome) as Form) : null;
    this.form = form;
    keepingFocus(() => {
      if (form)
        drawParameters(byId("parameters"), form, this.help, editsOf(this.work), this.changed);
      else fill(byId("parameters"));
      this.drawView();
    });
    if (form) {
      await this.player.follow();
    } else {
      this.player.cancel();
      this.player.draw();
      this.player.showTrouble(outcome.errors);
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
    const file = rulesFileOf(this);
    if (file) this.editor.show(...file);
    if (view.name !== "rules") fill(byId("editor"));
    else if (!this.editor.view.hasFocus) drawRulesPanel(byId("editor"), this);
    if (this.form) drawQuestion(byId("question"), this.work, this.form, this.help, this.changed);
    else fill(byId("question"));
  }

  private async show(view: string): Promise<void> {
    this.work.view = view;
    this.store();
    keepingFocus(() => this.drawView());
    await this.refresh();
  }

  async choose(scenario: string): Promise<void> {
    this.work.scenario = scenario;
    await this.reload();
  }

  async adopt(name: string, text: string): Promise<void> {
    const unused = unusedName(this.work, name);
    this.work.files.set(unused, text);
    this.work.view = "run";
    await this.choose(unused);
  }
}
