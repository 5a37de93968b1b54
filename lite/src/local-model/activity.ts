/** What the model is doing, shown in the running cell until its turn ends. */

import { element } from "../base/dom";
import { t } from "../base/language";
import type { Listener } from "./wllama";

const notebookBar = () =>
  document.querySelector("[data-course-bar]")?.shadowRoot?.querySelector("[data-activity]");

export class Activity implements Listener {
  private readonly status = element("span", { role: "status" });
  private readonly bar = element("progress");
  private readonly tokens = element("p", { class: "model-tokens" });
  private readonly box = element(
    "div",
    { class: "model-activity", "data-model-activity": "" },
    element("label", {}, this.status, this.bar),
    this.tokens,
  );

  constructor(private readonly name: string) {
    const running = document.querySelector('[data-state="running"]');
    // Above the output, which keeps its former height and could push this out of sight.
    const output = running?.querySelector("[data-output]");
    if (output) output.before(this.box);
    else (running ?? notebookBar())?.append(this.box);
  }

  loading(): void {
    this.say(t("Loading {name}…", { name: this.name }));
  }

  reading(fraction: number): void {
    this.say(t("{name} is reading the request…", { name: this.name }));
    this.bar.value = fraction;
  }

  wrote(text: string): void {
    this.say(t("{name} is writing…", { name: this.name }));
    this.bar.hidden = true;
    this.tokens.append(element("span", {}, text));
  }

  end(): void {
    this.box.remove();
  }

  /** Unchanged text is left alone, or a screen reader would say it at every token. */
  private say(text: string): void {
    if (this.status.textContent !== text) this.status.textContent = text;
  }
}
