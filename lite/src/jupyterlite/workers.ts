// JupyterLite's kernels run in workers of ours: its own, with what worker.ts adds.
import type { Runtime } from "../base/runtime";
import type { StopSignal } from "../kernel/stop-signal";

export interface Setup {
  runtime: Runtime;
  /** JupyterLite speaks to its worker in one way if the page is isolated, and in another if not. */
  workers: { coincident: string; comlink: string };
}

export interface Greeting {
  kernelId: string;
  stopSignal?: StopSignal;
}

const STOCK_WORKER = /\/(coincident|comlink)\.worker\.\w+\.js$/;

/** By the kernel's id. */
export const stopSignals = new Map<string, StopSignal | undefined>();

export function provideWorkers(root: string, { runtime, workers }: Setup): void {
  const BrowserWorker = Worker;
  const create = () => {
    const script = crossOriginIsolated ? workers.coincident : workers.comlink;
    const name = JSON.stringify({ root, runtime });
    const worker = new BrowserWorker(root + script, { type: "module", name });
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
      const worker = early ?? create();
      early = undefined;
      return worker;
    },
  });
}
