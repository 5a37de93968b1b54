// The page's end of `petit_agent.bridge.call`. worker/call-page.ts is the other.
import { canSwitchStacks, offerAnswer } from "./bridge";
import type { Answer, CallMessage } from "./protocol";

// biome-ignore lint/suspicious/noExplicitAny: each kind of call declares its own payload.
export type Service = (payload: any, signal: AbortSignal) => unknown;

interface Call {
  service: AbortController;
  /** Python has the answer, or is gone. */
  taken: AbortController;
}

export class Calls {
  readonly #open = new Map<string, Call>();
  /** While true, no service starts: Python is told that it was stopped. */
  refusing = false;

  /** What `extras` gives travels with each answer: a blocked worker hears nothing else. */
  constructor(
    private readonly services: ReadonlyMap<string, Service>,
    private readonly post: (answer: Answer) => void,
    private readonly extras?: () => Promise<object>,
  ) {}

  receive(message: CallMessage): void {
    if (message.type === "call") void this.#answer(message.call, message.kind, message.json);
    else this.#close(message.call);
  }

  /** End the services under way. Python, which waits for them, gets an error. */
  abort(): void {
    for (const { service } of this.#open.values()) service.abort();
  }

  closeAll(): void {
    for (const call of this.#open.keys()) this.#close(call);
  }

  #close(call: string): void {
    const { service, taken } = this.#open.get(call) ?? {};
    taken?.abort();
    service?.abort();
    this.#open.delete(call);
  }

  async #answer(call: string, kind: string, payload: string): Promise<void> {
    const [service, taken] = [new AbortController(), new AbortController()];
    this.#open.set(call, { service, taken });
    const outcome = await new Promise((resolve, reject) => {
      service.signal.addEventListener("abort", () => reject(service.signal.reason));
      if (this.refusing) return;
      const serve = this.services.get(kind);
      if (!serve) throw new Error(`This page does not answer "${kind}".`);
      Promise.resolve(serve(JSON.parse(payload), service.signal)).then(resolve, reject);
    })
      .then((value) => ({ value: value ?? null }))
      .catch((error) => ({ error: String(error?.message ?? error) }));
    if (taken.signal.aborted) return;
    const json = JSON.stringify({ ...outcome, ...(await this.extras?.()) });
    if (canSwitchStacks) this.post({ type: "answer", call, json });
    else offerAnswer(call, json, taken.signal);
  }
}
