// Making elements. Text only ever goes in as text.

type Child = Node | string | null | undefined | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export function button(label: string, onclick: () => unknown, className = ""): HTMLButtonElement {
  return element("button", { type: "button", onclick, className }, label);
}

export function select(
  choices: [value: string, label: string][],
  value: string,
  onChange: (value: string) => void,
): HTMLSelectElement {
  const made = element("select", {}, ...choices.map(([each, label]) => new Option(label, each)));
  made.value = value;
  made.onchange = () => onChange(made.value);
  return made;
}

export function textInput(value: string, onInput: (value: string) => void): HTMLInputElement {
  const made = element("input", { value, autocomplete: "off", spellcheck: false });
  made.autocapitalize = "off";
  made.oninput = () => onInput(made.value);
  return made;
}

// Redraws, and gives the keyboard back to the control with the same id.
export function keepingFocus(redraw: () => void): void {
  const before = document.activeElement;
  const caret = before instanceof HTMLInputElement ? before.selectionStart : null;
  redraw();
  const after = before?.id ? document.getElementById(before.id) : null;
  if (!after || after === before) return;
  after.focus({ preventScroll: true });
  if (after instanceof HTMLInputElement && caret !== null) after.setSelectionRange(caret, caret);
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function showDialog(title: string, ...contents: Child[]): void {
  const dialog = element("dialog", { ariaLabel: title }, element("h2", {}, title), ...contents);
  dialog.append(button("Close", () => dialog.close(), "close"));
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}
