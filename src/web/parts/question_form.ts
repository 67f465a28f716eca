// The fields of the question in hand.
import type { Form, Help } from "../model/form";
import { keptInWords } from "../model/kept";
import { fieldsOf, type FilledField } from "../model/question";
import { viewNamed } from "../model/views";
import { editsOf, keptOf, type Work } from "../model/work";
import { button, element, fill, keepingFocus, select, textInput } from "./dom";

function controlFor(field: FilledField, onChange: (value: string) => void): HTMLElement {
  if (field.choices) return select(field.choices, field.value, onChange);
  if (!field.isSwitch)
    return Object.assign(textInput(field.value, onChange), { placeholder: field.example ?? "" });
  const box = element("input", { type: "checkbox", checked: field.value !== "" });
  box.onchange = () => onChange(box.checked ? "on" : "");
  return box;
}

function withLabel({ label, help, suggestions, isSwitch }: FilledField, control: HTMLElement) {
  if (isSwitch) return element("label", { className: "switch" }, control, label);
  const [helpId, listId] = [`${control.id}-help`, `${control.id}-list`];
  const options = suggestions?.map(([value, words]) => new Option(words, value));
  if (help) control.setAttribute("aria-describedby", helpId);
  if (options) control.setAttribute("list", listId);
  return element(
    "div",
    { className: "ask" },
    element("label", { htmlFor: control.id }, label),
    control,
    help && element("small", { id: helpId }, `${help}.`),
    options && element("datalist", { id: listId }, ...options),
  );
}

// What an opened file adds to the question, and a way to be rid of it.
function keptNotes(work: Work, onChange: () => void) {
  const kept = keptOf(work);
  const note = (label: string, putAway: () => void, ...words: (string | HTMLElement)[]) => {
    const press = () => {
      putAway();
      onChange();
    };
    return element("div", { className: "kept" }, element("p", {}, ...words), button(label, press));
  };
  return [
    kept.table &&
      note(
        "Put the table away",
        () => delete kept.table,
        "The points are the rows of ",
        element("strong", {}, kept.table[0]),
        ".",
      ),
    kept.options.length > 0 &&
      note(
        "Leave this out",
        () => (kept.options = []),
        element("strong", {}, "From the opened file. "),
        ...kept.options.map((option) => `${keptInWords(option)}. `),
      ),
  ];
}

export function drawQuestion(
  into: HTMLElement,
  work: Work,
  form: Form,
  help: Help,
  onChange: () => void,
): void {
  const view = viewNamed(work.view);
  const fields = fieldsOf(work, form);
  const names = (each: FilledField[]) => each.map(({ name }) => name).join();
  const labelled = (field: FilledField) => {
    const control = controlFor(field, (value) => {
      const { options } = editsOf(work);
      options.set(field.key, value);
      // Values that were typed stay with their parameter, although the usual one may change.
      const owner = fields.find(({ resets }) => resets === field.name);
      if (owner) options.set(owner.key, owner.value);
      if (field.resets) options.delete(`${view.name}.${field.resets}`);
      if (field.resets || names(fieldsOf(work, form)) !== names(fields))
        keepingFocus(() => drawQuestion(into, work, form, help, onChange));
      onChange();
    });
    control.id = `ask-${field.name}`;
    return withLabel(field, control);
  };
  fill(
    into,
    view.name !== "rules" &&
      element("p", { className: "purpose" }, view.purpose ?? help.commands[view.command]),
    ...keptNotes(work, () => {
      drawQuestion(into, work, form, help, onChange);
      into.querySelector<HTMLElement>("select, input, button")?.focus();
      onChange();
    }),
    ...fields.filter(({ isSwitch }) => !isSwitch).map(labelled),
    element(
      "div",
      { className: "actions" },
      view.button && element("button", { id: "play", className: "main" }, view.button),
      ...fields.filter(({ isSwitch }) => isSwitch).map(labelled),
    ),
  );
}
