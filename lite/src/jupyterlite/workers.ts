// JupyterLite's kernels run in a worker of ours: entries/lite-worker.ts.
import type { Answer, CallMessage, Settings } from "../kernel/protocol";
import type { StopSignal } from "../kernel/stop-signal";

export interface Greeting {
  kernelId: string;
  stopSignal?: StopSignal;
}

/** What a worker and its page say for the course's sake, as the field `course` of a message. */
export type FromKernel = CallMessage | { type: "passed"; exercise: string; code: string };
export type ToKernel = Answer | { type: "preludes"; preludes: string[] };

let takeWorker: (worker: Worker) => void = () => {};

/** Hear of each worker as JupyterLite gets it, before it is sent anything. */
export function onKernelWorker(listener: typeof takeWorker): void {
  takeWorker = listener;
}

const STOCK_WORKER = /\/(coincident|comlink)\.worker\.\w+\.js$/;

/** By the kernel's id. */
export const stopSignals = new Map<string, StopSignal | undefined>();

export function provideWorkers(script: string, settings: Settings): void {
  const BrowserWorker = Worker;
  const create = () => {
    const name = JSON.stringify(settings);
    const worker = new BrowserWorker(settings.root + script, { type: "module", name });
    worker.addEventListener("message", ({ data }) => {
      const greeting: Greeting | undefined = data?.greeting;
      if (greeting) stopSignals.set(greeting.kernelId, greeting.stopSignal);
    });
    return worker;
  };
  // Python starts while the app loads, where the address says that it will be needed.
  let early = /\/(repl|consoles)\/|\.ipynb/.test(location.href) ? create() : undefined;
  window.Worker = new Proxy(BrowserWorker, {
    construct(target, [script, options]) {
      if (!STOCK_WORKER.test(String(script))) return new target(script, options);
      hideIsolationBriefly();
      const worker = early ?? create();
      early = undefined;
      takeWorker(worker);
      return worker;
    },
  });
}

/**
 * Just after making its worker, JupyterLite chooses how to speak to it. Its way for isolated pages
 * blocks Python at every output, and can lose a cell's reply.
 */
function hideIsolationBriefly(): void {
  const value = crossOriginIsolated;
  Object.defineProperty(window, "crossOriginIsolated", { value: false, configurable: true });
  queueMicrotask(() => Object.defineProperty(window, "crossOriginIsolated", { value }));
}
