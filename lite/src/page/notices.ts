import { element } from "../base/dom";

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
