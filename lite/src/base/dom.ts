/** Builders that take strings as text, never as markup. */

type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function button(label: string, onClick: () => void, style = ""): HTMLButtonElement {
  const node = element("button", { type: "button", class: `button ${style}` }, label);
  node.addEventListener("click", onClick);
  return node;
}

export function notice(tone: "" | "good" | "bad", text: string, ...rest: Child[]): HTMLElement {
  return element("div", { class: `notice page-notice ${tone}` }, element("p", {}, text), ...rest);
}

/** A block of text that the keyboard can scroll. */
export function textBlock(text: string, style = "plain-text"): HTMLPreElement {
  return element("pre", { class: style, tabindex: "0" }, text);
}

export function disclosure(summary: string, ...children: Child[]): HTMLDetailsElement {
  return element("details", {}, element("summary", {}, summary), ...children);
}

/** A button that opens the file picker. */
export function filePicker(
  label: string,
  attributes: Record<string, string>,
  onPick: (files: File[]) => void,
): HTMLElement {
  const input = element("input", { type: "file", hidden: "", ...attributes });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    // Emptied so that picking the same file again is a change too.
    input.value = "";
    onPick(files);
  });
  const open = button(label, () => input.click());
  return element("span", {}, open, input);
}

/** An element that the book's templates always render. */
export function find<Found extends HTMLElement>(parent: ParentNode, selector: string): Found {
  const found = parent.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

export function onAction(parent: ParentNode, action: string, handler: () => void): void {
  find(parent, `[data-action="${action}"]`).addEventListener("click", handler);
}

export function download(name: string, content: string | Uint8Array): void {
  const blob = new Blob([content as BlobPart], { type: "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
