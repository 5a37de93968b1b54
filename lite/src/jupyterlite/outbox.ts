// What JupyterLite's worker sends to its page: capped as in a lesson page, and with a flood of
// writes sent in a few messages, since the notebook redraws the output for each.
import type { Output } from "../kernel/protocol";
import { capped } from "../kernel/worker/output-cap";

export interface Message {
  type: string;
  bundle?: { name?: string; text?: string };
  parentHeader?: unknown;
}

const OUTPUT_TYPES: Record<string, Output["output_type"]> = {
  clear_output: "clear_output",
  display_data: "display_data",
  execute_error: "error",
  execute_result: "execute_result",
  stream: "stream",
  update_display_data: "display_data",
};
const WRITES_SENT_AT_ONCE = 50;
const HOLD_MILLISECONDS = 100;

export class Outbox {
  #cap: (output: Output) => void = () => {};
  #latest: Message = { type: "" };
  #writes = 0;
  #held?: { message: Message; name: string; text: string; since: number };

  constructor(
    private readonly post: (message: Message) => void,
    private readonly cappedNotice: () => string,
  ) {}

  /** Each cell has its own allowance. */
  renew(): void {
    this.#writes = 0;
    this.#cap = capped((output) => this.#pass(output));
  }

  send(message: Message): void {
    const kind = OUTPUT_TYPES[message.type];
    this.#latest = message;
    if (!kind) return void this.post(message);
    const text = kind === "stream" ? { text: String(message.bundle?.text) } : {};
    this.#cap({ ...message.bundle, ...text, output_type: kind } as Output);
  }

  flushIfDue(): void {
    if (this.#held && performance.now() - this.#held.since > HOLD_MILLISECONDS) this.flush();
  }

  flush(): void {
    if (!this.#held) return;
    const { message, name, text } = this.#held;
    this.#held = undefined;
    this.post({ ...message, bundle: { name, text } });
  }

  #pass(output: Output): void {
    const message = this.#latest;
    if (output.output_type === "stream" && this.#writes++ >= WRITES_SENT_AT_ONCE) {
      if (this.#held?.name !== output.name) {
        this.flush();
        this.#held = { message, name: output.name, text: "", since: performance.now() };
        setTimeout(() => this.flush(), HOLD_MILLISECONDS);
      }
      this.#held.text += output.text;
      return;
    }
    this.flush();
    const { output_type, ...bundle } = output;
    if (output_type !== "notice") return void this.post({ ...message, bundle } as Message);
    const notice = { name: "stderr", text: `${this.cappedNotice()}\n` };
    this.post({ ...message, type: "stream", bundle: notice });
  }
}
