// The control for one value, made from its declaration.
import { choicesOf, type Declaration } from "../model/form";
import { button, element, select, textInput } from "./dom";
import { forThePage } from "./words";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export interface FieldSetting {
  path: string;
  value: string;
  original?: string; // the scenario's own, unless the row is new
  placeholder?: string;
  onChange: (value: string) => void;
}

// A box for a number refuses a plus sign.
function shown({ type }: Declaration, value: string): string {
  return type === "score" ? value.replace("+", "") : value;
}

export function inWords({ type }: Declaration, value: string): string {
  if (type === "switch") return value === "true" ? "yes" : "no";
  return type === "choice" ? value.replaceAll("_", " ") : value;
}

function controlFor(param: Declaration, value: string, onChange: (value: string) => void): Control {
  const choices = choicesOf(param);
  if (choices) {
    const options = choices.map((choice): [string, string] => [choice, inWords(param, choice)]);
    return select(value ? options : [["", "the default"], ...options], value, onChange);
  }
  if (param.type === "lines") {
    const rows = Math.min(value.split("\n").length + 1, 30);
    const area = element("textarea", { value, rows, wrap: "off", spellcheck: false });
    area.oninput = () => onChange(area.value);
    return area;
  }
  const input = textInput(shown(param, value), onChange);
  if (["whole", "score"].includes(param.type))
    Object.assign(input, { type: "number", min: param.min, max: param.max });
  return input;
}

export function field(param: Declaration, setting: FieldSetting): HTMLElement {
  const { path, original } = setting;
  const meaning = element("span", { className: "meaning" });
  const reset = button(
    "",
    () => {
      control.value = shown(param, original ?? "");
      change(original ?? "");
      control.focus();
    },
    "reset",
  );
  const show = (value: string) => {
    meaning.textContent = param.meanings?.[value] ?? "";
    reset.hidden = original === undefined || value === original;
    box.classList.toggle("changed", !reset.hidden);
  };
  const change = (typed: string) => {
    const value = original && typed === shown(param, original) ? original : typed;
    show(value);
    setting.onChange(value);
  };
  const control = controlFor(param, setting.value, change);
  control.id = `value-${path}`;
  control.title = param.allowed ?? "";
  control.setAttribute("aria-describedby", `help-${encodeURIComponent(path)}`);
  if ("placeholder" in control)
    control.placeholder = setting.placeholder ?? (original === undefined ? "default" : "");
  reset.textContent =
    param.type === "lines" || !original ? "Undo" : `Back to ${inWords(param, original)}`;
  const box = element(
    "div",
    { className: `field ${param.type}` },
    element(
      "label",
      { htmlFor: control.id },
      param.label,
      element("span", { className: `kind ${param.kind}` }, param.kind),
      element("span", { className: "kind link" }, "linked"),
    ),
    control,
    element(
      "p",
      { id: `help-${encodeURIComponent(path)}`, className: "help" },
      `${param.help}. `,
      meaning,
      element("span", { className: "follows" }),
      reset,
      element("span", { className: "fault" }),
    ),
  );
  box.dataset.path = path;
  show(setting.value);
  return box;
}

// Puts each message that is about one value beside that value.
export function markFaults(within: HTMLElement, errors: string[]): void {
  for (const box of within.querySelectorAll<HTMLElement>(".field")) {
    const path = box.dataset.path ?? "";
    const given = box.dataset.given ?? (path.startsWith("--") ? `${path} ` : `--set ${path}=`);
    const start = `muster: ${given}`;
    const message = errors.find((line) => line.startsWith(start));
    const fault = box.querySelector(".fault");
    const reason = message?.slice(message.indexOf(": ", start.length) + 2) ?? "";
    if (fault) fault.textContent = forThePage(reason);
    const control = [...box.querySelectorAll("input, select, textarea")].at(-1);
    control?.setAttribute("aria-invalid", String(!!message));
  }
}
