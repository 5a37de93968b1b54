/** What other features build on: every kernel of the page is made here. */

import { pageData, siteRoot } from "../base/data";
import { Kernel, type KernelOptions, type Output } from "../kernel/kernel";
import { changedSincePass, passedCode } from "../saved/work";

type Handler = Parameters<Kernel["serve"]>[1];
type Events = Omit<KernelOptions, "root" | "scripts" | "runtime">;

const handlers = new Map<string, Handler>([
  ["passed-code", async () => passedCode()],
  ["changed-since-pass", async () => changedSincePass()],
]);
const preludes: (() => string)[] = [];
/** The living kernels, each with the text that it last ran for each prelude. */
const kernels = new Map<Kernel, string[]>();
let evaluator: ((code: string, signal?: AbortSignal) => Promise<Output[]>) | undefined;

export const session = {
  /** Answer Python's `petit_agent.bridge.call(kind, payload)` on every kernel, present and future. */
  serve(kind: string, handler: Handler): void {
    handlers.set(kind, handler);
    for (const kernel of kernels.keys()) kernel.serve(kind, handler);
  },

  /** Have Python run before cells: once on each kernel, and again whenever `code()` changes. */
  beforeCells(code: () => string): void {
    preludes.push(code);
  },

  /** Run code on the lesson's kernel, in its turn. `signal` acts as Stop; then, or if Python fails, it rejects. */
  evaluate(code: string, signal?: AbortSignal): Promise<Output[]> {
    return evaluator?.(code, signal) ?? Promise.reject(new Error("This page has no live cells."));
  },

  passedCode,

  /** For JupyterLite, which makes its kernels itself. */
  services: handlers as ReadonlyMap<string, Handler>,
  preludes: () => preludes.map((code) => code()),

  /** A kernel, not yet started, that answers the served kinds. End it with `endKernel`. */
  newKernel(events: Events = {}): Kernel {
    const { scripts, runtime } = pageData;
    const kernel = new Kernel({ root: siteRoot.href, scripts, runtime, ...events });
    for (const [kind, handler] of handlers) kernel.serve(kind, handler);
    kernels.set(kernel, []);
    return kernel;
  },

  endKernel(kernel: Kernel): void {
    kernels.delete(kernel);
    kernel.stop();
  },

  /** Bring a kernel up to date with `beforeCells`. Only errors are passed on. */
  async runPreludes(kernel: Kernel, onError: (output: Output) => void): Promise<boolean> {
    const ran = kernels.get(kernel) ?? [];
    for (const [index, prelude] of preludes.entries()) {
      const code = prelude();
      if (ran[index] === code) continue;
      const outcome = await kernel.execute(code, (output) => {
        if (output.output_type === "error") onError(output);
      });
      if (outcome === "error") return false;
      ran[index] = code;
    }
    return true;
  },
};

export function provideEvaluator(evaluate: typeof session.evaluate): void {
  evaluator = evaluate;
}

/** The value that Python displayed under a media type, if it did. */
export function displayed(output: Output, mediaType: string): unknown {
  return "data" in output ? output.data[mediaType] : undefined;
}
