// The fields of the question in hand.
import type { Form, Help } from "../model/form";
import { fieldsOf, type FilledField } from "../model/question";
import { viewNamed } from "../model/views";
import { editsOf, type Work } from "../model/work";
import { element, fill, keepingFocus, select, textInput } from "./dom";

function controlFor(field: FilledField, onChange: (value: string) => void): HTMLElement {
  if (field.choices) return select(field.choices, field.value, onChange);
  if (!field.isSwitch)
    return Object.assign(textInput(field.value, onChange), { placeholder: field.example ?? "" });
  const box = element("input", { type: "checkbox", checked: field.value !== "" });
  box.onchange = () => onChange(box.checked ? "on" : "");
  return box;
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
      if (field.resets) options.delete(`${view.name}.${field.resets}`);
      if (field.resets || names(fieldsOf(work, form)) !== names(fields))
        keepingFocus(() => drawQuestion(into, work, form, help, onChange));
      onChange();
    });
    control.id = `ask-${field.name}`;
    return element(
      "label",
      { className: field.isSwitch ? "ask switch" : "ask" },
      element("span", {}, field.label),
      control,
      field.help && element("small", {}, help.options[field.help]),
    );
  };
  fill(
    into,
    view.name !== "rules" && element("p", { className: "purpose" }, help.commands[view.command]),
    ...fields.map(labelled),
    view.button && element("button", { id: "play", className: "main" }, view.button),
  );
}
