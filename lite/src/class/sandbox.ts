/**
 * One Python that the browser itself confines. The frame's origin is opaque, so it has no storage,
 * channel or service worker in common with anything, and its policy allows no request. Python runs
 * in the frame's worker, which inherits both and has no window to navigate.
 */

import { safeParse } from "valibot";
import { element } from "../base/dom";
import { Reply, type Start } from "./protocol";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src data:; connect-src blob: data:";

// A browser that lets this first import through has not passed the policy on: nothing runs there.
const WORKER = `onmessage = ({ data, ports: [port] }) =>
  import("data:text/javascript,")
    .then(() => Promise.reject(), () => import(URL.createObjectURL(data.script)))
    .then(({ serve }) => serve(data, port))
    .catch(() => port.postMessage({ type: "crashed" }));`;

const FRAME = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<script>
  onmessage = ({ source, data, ports }) => {
    if (source !== parent) return;
    self.worker = new Worker("data:text/javascript,${encodeURIComponent(WORKER)}", { type: "module" });
    worker.postMessage(data, [...ports]);
  };
</script>`;

export type Outcome = Reply | { type: "timeout" };

export class Sandbox {
  readonly #frame = element("iframe", { sandbox: "allow-scripts", srcdoc: FRAME, hidden: "" });
  readonly #channel = new MessageChannel();

  start(start: Start, seconds: number): Promise<Outcome> {
    const send = () => this.#frame.contentWindow?.postMessage(start, "*", [this.#channel.port2]);
    this.#frame.addEventListener("load", send, { once: true });
    document.body.append(this.#frame);
    return this.#reply(seconds);
  }

  run(code: string, seconds: number): Promise<Outcome> {
    this.#channel.port1.postMessage(code);
    return this.#reply(seconds);
  }

  end(): void {
    this.#channel.port1.close();
    this.#frame.remove();
  }

  #reply(seconds: number): Promise<Outcome> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve({ type: "timeout" }), seconds * 1000);
      this.#channel.port1.onmessage = ({ data }) => {
        clearTimeout(timer);
        const reply = safeParse(Reply, data);
        resolve(reply.success ? reply.output : { type: "crashed" });
      };
    });
  }
}
