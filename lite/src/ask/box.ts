/** The question box's form: its states, its limit and Stop. */

import { find, notice, onAction } from "../base/dom";
import { t } from "../base/language";
import { sanitise } from "../base/sanitise";
import { failureReason } from "../page/python";
import { Agent } from "./agent";
import { answerParts } from "./answer";

const MAX_LENGTH = 10_000;

type State = "idle" | "queued" | "running" | "done" | "error";

export class QuestionBox {
  private agent?: Agent;
  private asked = 0;
  private isBusy = false;

  constructor(private readonly form: HTMLFormElement) {
    onAction(form, "stop", () => {
      this.drop();
      this.show("idle", t("Stopped."));
      find(form, "input").focus();
    });
  }

  warmUp(): Agent {
    if (!this.agent) {
      const agent = new Agent();
      this.agent = agent;
      agent.ready.catch(() => this.end(agent));
    }
    return this.agent;
  }

  /** A new question replaces the one under way. */
  async ask(question: string): Promise<void> {
    if (!question) return;
    this.drop();
    if (question.length > MAX_LENGTH) {
      const limit = MAX_LENGTH.toLocaleString(document.documentElement.lang);
      this.fail(t("A question is limited to {limit} characters. Shorten this one.", { limit }));
      return;
    }
    const agent = this.warmUp();
    const turn = this.asked;
    try {
      this.show("queued", `${t("Loading Python")}…`);
      await agent.ready;
      if (turn !== this.asked) return;
      this.show("running", t("Searching the course…"));
      const answer = await agent.ask(question);
      if (turn !== this.asked) return;
      this.show(answer.failure ? "error" : "done", "", answerParts(answer), sanitise(answer.trace));
    } catch (error) {
      if (turn !== this.asked) return;
      this.end(agent);
      this.fail(
        failureReason(error) === "download"
          ? t(
              "A part of the course could not be downloaded. Check your connection, then ask again.",
            )
          : `${t("Python stopped unexpectedly.")} ${t("Ask again.")}`,
      );
    }
  }

  /** Give up the question under way. If it has reached Python, that ends any request too. */
  private drop(): void {
    this.asked++;
    if (this.isBusy && this.agent) this.end(this.agent);
  }

  private end(agent: Agent): void {
    agent.end();
    if (this.agent === agent) this.agent = undefined;
  }

  private fail(why: string): void {
    this.show("error", "", [notice("bad", why)]);
  }

  private show(state: State, status: string, answer: Node[] = [], trace: Node | string = ""): void {
    this.isBusy = state === "running";
    const stop = find(this.form, '[data-action="stop"]');
    const isOver = state !== "queued" && state !== "running";
    if (isOver && document.activeElement === stop) find(this.form, "input").focus();
    stop.hidden = isOver;
    find(this.form, "[data-status]").textContent = status;
    find(this.form, "[data-answer]").replaceChildren(...answer);
    find(this.form, "[data-ask-trace]").replaceChildren(trace);
    this.form.dataset.state = state;
    // The box ends the page, so an answer lands out of sight. Leave alone a reader who has moved on.
    const { top, bottom } = this.form.getBoundingClientRect();
    if (isOver && top < innerHeight && bottom > 0) this.form.scrollIntoView({ block: "nearest" });
  }
}
