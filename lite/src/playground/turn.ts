import { element, notice, textBlock } from "../base/dom";
import { t } from "../base/language";
import type { Output } from "../kernel/kernel";
import { OutputArea } from "../page/outputs";
import { displayed } from "../page/session";

const REPLY = "application/vnd.petit-agent.reply+json";

/** From `petit_agent.course.playground.chat`: an answer, or why there is none. */
interface Reply {
  answer?: string;
  problem?: string;
  detail?: string;
}

/** One message in the chat, and all that came of it. What a model wrote stays text. */
export class Turn {
  readonly element = element("div", { class: "chat-turn" });
  answer?: string;
  private readonly result = element("div");
  private readonly rest = element("div");
  private readonly output = new OutputArea(this.rest);

  constructor(readonly message: string) {
    this.element.append(bubble("chat-message", t("You:"), message), this.result, this.rest);
  }

  get hasResult(): boolean {
    return this.result.hasChildNodes();
  }

  add(output: Output): void {
    const reply = displayed(output, REPLY) as Reply | undefined;
    if (!reply) {
      this.output.add(output);
      // Folded, a trace still names its model.
      for (const trace of this.rest.querySelectorAll(".petit > .trace:not([data-seen])")) {
        trace.removeAttribute("open");
        trace.setAttribute("data-seen", "");
      }
    } else if (reply.answer !== undefined) {
      this.answer = reply.answer;
      this.result.append(bubble("chat-reply", t("Your agent:"), reply.answer));
    } else {
      const detail = reply.detail ? [textBlock(reply.detail, "output-text output-error")] : [];
      this.say("bad", reply.problem ?? "", ...detail);
    }
  }

  say(tone: "" | "bad", text: string, ...rest: Node[]): void {
    this.result.append(notice(tone, text, ...rest));
  }

  finish(): void {
    if (this.answer === undefined || this.rest.querySelector(".trace")) return;
    this.rest.append(element("p", { class: "chat-note" }, t("No model call was recorded.")));
  }
}

function bubble(style: string, speaker: string, text: string): HTMLElement {
  const name = element("span", { class: "visually-hidden" }, `${speaker} `);
  return element("p", { class: style }, name, text);
}
