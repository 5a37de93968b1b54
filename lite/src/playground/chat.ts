/** The chat. It holds the history itself, which therefore outlives a restart of Python. */

import { find, onAction } from "../base/dom";
import { t } from "../base/language";
import type { Output } from "../kernel/kernel";
import { pythonCall } from "../page/call";
import type { Cell } from "../page/cell";
import { type Live, python } from "../page/python";
import type { Interruption } from "../page/queue";
import { explainInterruption, type Runner } from "../page/runner";
import { askLine, type Question } from "../page/stdin";
import { filesWritten } from "../saved/files";
import { Turn } from "./turn";

const REMEMBERED_EXCHANGES = 20;
const MAX_MESSAGE_LENGTH = 20_000;

type State = "idle" | "queued" | "running" | "done" | "error";

/** A trace starts with the whole history: bring up the steps of its own message. */
function showLatestSteps(trace: HTMLElement): void {
  const asked = [...trace.querySelectorAll<HTMLElement>(":scope > ol > .by-you")].at(-1);
  asked?.parentElement?.scrollTo({ top: asked.offsetTop });
  trace.scrollIntoView({ block: "nearest" });
}

export class Chat {
  private readonly field: HTMLInputElement;
  private readonly log: HTMLElement;
  private turns: Turn[] = [];
  private busy?: { turn: Turn; stop: AbortController };

  constructor(
    private readonly host: HTMLElement,
    private readonly agent: Cell,
    private readonly runner: Runner,
  ) {
    const form = find(host, ":scope > form");
    this.field = find(form, "input");
    this.log = find(host, "[data-log]");
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.send(this.field.value.trim())) this.field.value = "";
    });
    for (const example of host.querySelectorAll('[data-action="example"]')) {
      example.addEventListener("click", () => {
        this.send(example.textContent);
        // The button has gone, and the field would bring up a phone's keyboard.
        this.log.focus({ preventScroll: true });
      });
    }
    this.log.addEventListener("click", ({ target }) => {
      const summary = (target as Element).closest(".petit > .trace:not([open]) > summary");
      if (summary)
        requestAnimationFrame(() => showLatestSteps(summary.parentElement as HTMLElement));
    });
    onAction(host, "stop", () => this.busy?.stop.abort());
    onAction(host, "new-chat", () => this.startAfresh());
  }

  private send(message: string): boolean {
    if (!message || this.busy) return false;
    if (message.length > MAX_MESSAGE_LENGTH) {
      const limit = MAX_MESSAGE_LENGTH.toLocaleString(document.documentElement.lang);
      this.setState("error", t("A message holds up to {limit} characters.", { limit }));
      return false;
    }
    const turn = new Turn(message);
    this.busy = { turn, stop: new AbortController() };
    this.turns.push(turn);
    this.log.append(turn.element);
    this.reveal(turn);
    this.host.scrollIntoView({ block: "nearest" });
    const isReady = python.state === "ready";
    this.setState("queued", isReady ? t("Waiting for another cell") : t("Starting Python…"));
    this.runner.onRun?.();
    this.runner.enqueue(
      {
        text: message,
        work: async (live) => {
          if (this.busy?.turn === turn) this.setState("running", t("Your agent is working…"));
          await this.reply(turn, live);
          await filesWritten();
          this.finish(turn, turn.answer === undefined ? "error" : "done");
        },
        ask: (question, signal) => this.ask(turn, question, signal),
        onInterrupted: (why) => this.showInterruption(turn, why),
      },
      this.busy.stop.signal,
    );
    return true;
  }

  private async reply(turn: Turn, live: Live): Promise<void> {
    const { draft } = this.agent;
    const show = (output: Output) => turn.add(output);
    const refuse = (why: string) => turn.say("bad", why, this.agent.link(t("Go to that cell")));
    if (!(await this.runner.catchUp(live, show))) return;
    if (draft.held && draft.isEdited) {
      return refuse(
        draft.held === "imported"
          ? t(
              "The first cell holds code from a link or a file. Read it, then press its Run button.",
            )
          : t("The first cell had to be stopped last time. Check it, then press its Run button."),
      );
    }
    const { text } = draft;
    if (await this.runner.setup.replay([this.agent], live)) {
      return refuse(t("The first cell has an error, shown under it. Fix it, then ask again."));
    }
    const history = JSON.stringify(this.history());
    await live.kernel.execute(pythonCall("chat", text, turn.message, history), show);
    if (!turn.hasResult) turn.say("bad", t("Your agent ended without a reply."));
  }

  private history(): { role: string; content?: string }[] {
    const answered = this.turns.filter(({ answer }) => answer !== undefined);
    return answered.slice(-REMEMBERED_EXCHANGES).flatMap(({ message, answer }) => [
      { role: "user", content: message },
      { role: "assistant", content: answer },
    ]);
  }

  private async ask(turn: Turn, question: Question, signal: AbortSignal): Promise<string> {
    this.setState("running", t("Waiting for your answer"));
    const slot = find(this.host, "[data-stdin-slot]");
    const asking = askLine(slot, question, signal, () => this.field.focus());
    this.log.scrollTop = this.log.scrollHeight;
    const line = await asking;
    const text = `${question.prompt}${question.password ? "••••" : line}\n`;
    turn.add({ output_type: "stream", name: "stdout", text });
    this.setState("running", t("Your agent is working…"));
    return line;
  }

  private showInterruption(turn: Turn, why: Interruption): void {
    const isStop = ["cancelled", "interrupted", "stopped"].includes(why);
    turn.say(isStop ? "" : "bad", why === "cancelled" ? t("Stopped.") : explainInterruption(why));
    this.finish(turn, isStop ? "idle" : "error");
  }

  private finish(turn: Turn, state: State): void {
    if (this.busy?.turn !== turn) return;
    this.busy = undefined;
    turn.finish();
    this.setState(state);
    this.reveal(turn);
  }

  private startAfresh(): void {
    this.busy?.stop.abort();
    this.busy = undefined;
    this.turns = [];
    this.log.replaceChildren();
    this.setState("idle");
    this.field.focus();
  }

  /** A long reply is read from its start. */
  private reveal({ element }: Turn): void {
    this.log.scrollTop = element.offsetTop;
  }

  private setState(state: State, status = ""): void {
    this.host.dataset.state = state;
    find(this.host, "[data-status]").textContent = status;
    const [send, stop] = ["send", "stop"].map((name) => find(this.host, `[data-action="${name}"]`));
    const [shown, hidden] = (this.busy ? [stop, send] : [send, stop]) as [HTMLElement, HTMLElement];
    shown.hidden = false;
    if (document.activeElement === hidden) shown.focus();
    hidden.hidden = true;
  }
}
