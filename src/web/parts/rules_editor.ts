// The editor for a rules file, with its mistakes marked at their lines.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "lua-keyword" },
  { tag: tags.string, class: "lua-text" },
  { tag: tags.number, class: "lua-number" },
  { tag: tags.comment, class: "lua-comment" },
]);

export class RulesEditor {
  readonly view = new EditorView();
  private name: string | null = null; // empty until the text is a file

  // `onChange` returns the name of the file that now holds the text.
  constructor(private readonly onChange: (name: string, text: string) => string) {}

  show(name: string, text: string): void {
    if (name === this.name && text === this.view.state.doc.toString()) return;
    this.name = name;
    const extensions = [
      lintGutter(),
      lineNumbers(),
      EditorView.lineWrapping,
      history(),
      highlightActiveLine(),
      bracketMatching(),
      indentOnInput(),
      StreamLanguage.define(lua),
      syntaxHighlighting(colours),
      keymap.of([...defaultKeymap, ...historyKeymap]), // Tab still moves on to the next control
      EditorView.contentAttributes.of({ "aria-label": "Your rules, in Lua" }),
      placeholder("Paste or type your rules here."),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) this.name = this.onChange(this.name ?? "", state.doc.toString());
      }),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
  }

  // Marks each message that begins with this file's name, a line and perhaps a column.
  markMistakes(errors: string[]): void {
    const { state } = this.view;
    const start = `muster: ${this.name ?? ""}:`;
    const mistakes = errors.flatMap((error): Diagnostic[] => {
      const found =
        error.startsWith(start) && /^(\d+):(\d*):? (.*)/.exec(error.slice(start.length));
      if (!found) return [];
      const line = state.doc.line(Math.min(Math.max(Number(found[1]), 1), state.doc.lines));
      const from = Math.min(line.from + Math.max(Number(found[2]) - 1, 0), line.to);
      const to = state.wordAt(from)?.to ?? Math.min(from + 1, line.to);
      return [{ from, to, severity: "error", message: found[3] ?? "" }];
    });
    this.view.dispatch(setDiagnostics(state, mistakes));
    if (mistakes[0] && !this.view.hasFocus)
      this.view.dispatch({ effects: EditorView.scrollIntoView(mistakes[0].from) });
  }
}
