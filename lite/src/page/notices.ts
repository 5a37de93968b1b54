import { element, notice } from "../base/dom";

const MAX_PROBLEMS = 5;

/** A place for messages, one per topic, which screen readers announce. */
export class Notices {
  readonly element = element("div", { class: "notices", "aria-live": "polite" });
  private readonly shown = new Map<string, HTMLElement>();

  /** `refocus` takes the keyboard when the message that held it goes away. */
  constructor(private readonly refocus: () => void = () => {}) {}

  show(topic: string, message: HTMLElement): void {
    message.dataset.notice = topic;
    // Showing the same message again would have it read aloud again.
    if (this.shown.get(topic)?.isEqualNode(message) && !message.querySelector("button")) return;
    this.hide(topic);
    this.shown.set(topic, message);
    this.element.append(message);
  }

  /** Add a problem to those that a topic lists. Past a few, the oldest go. */
  add(topic: string, problem: string): void {
    const lines = [...(this.shown.get(topic)?.children ?? [])].map((line) => line.textContent);
    const [first = "", ...rest] = [...new Set([...lines, problem])].slice(-MAX_PROBLEMS);
    this.show(topic, notice("bad", first, ...rest.map((line) => element("p", {}, line))));
  }

  /** Show the outcome of what the reader just did. On a phone, its place may be off the screen. */
  report(topic: string, message: HTMLElement): void {
    this.show(topic, message);
    this.bringIntoView();
  }

  bringIntoView(): void {
    if (this.shown.size > 0) this.element.scrollIntoView({ block: "nearest" });
  }

  hide(topic: string): void {
    const message = this.shown.get(topic);
    if (message?.contains(document.activeElement)) this.refocus();
    message?.remove();
    this.shown.delete(topic);
  }

  has(topic: string): boolean {
    return this.shown.has(topic);
  }

  clear(): void {
    for (const topic of this.shown.keys()) this.hide(topic);
  }
}
