// What the site changes in JupyterLite's worker: its own runtime, Stop, and a cap on output.
import type { PyodideAPI } from "pyodide";
import { newStopSignal } from "../kernel/stop-signal";
import { loadRuntime } from "../kernel/worker/load";
import { makeStoppable } from "../kernel/worker/stoppable";
import { type Message, Outbox } from "./outbox";
import type { Greeting } from "./workers";

/** The protected parts of JupyterLite's `PyodideRemoteKernel` that change. */
interface Stock {
  _pyodide: PyodideAPI;
  _sendWorkerMessage(message: Message): void;
  initRuntime(options: { kernelId: string }): Promise<void>;
  setup(parent: unknown): Promise<void>;
  sendInputRequest(prompt: string, password: boolean): unknown;
}

/** JupyterLite's worker makes its kernel as it is imported, so only the class can be changed. */
export function adapt(kernelClass: { prototype: unknown }): void {
  const stock = kernelClass.prototype as Stock;
  const { setup, sendInputRequest } = stock;
  const stopSignal = newStopSignal();
  const loaded = load();
  // JupyterLite reports a failure, once it asks for the runtime.
  loaded.catch(() => {});
  let outbox: Outbox;

  stock.initRuntime = async function ({ kernelId }) {
    const pyodide = await loaded;
    this._pyodide = pyodide;
    outbox = new Outbox(this._sendWorkerMessage, () =>
      pyodide.runPython("petit_agent.course.stop.output_is_capped()"),
    );
    this._sendWorkerMessage = (message) => outbox.send(message);
    makeStoppable(pyodide, stopSignal, {
      whileBusy: () => outbox.flushIfDue(),
      beforePause: () => outbox.flush(),
    });
    self.postMessage({ greeting: { kernelId, stopSignal } satisfies Greeting });
  };
  stock.setup = async function (parent) {
    await setup.call(this, parent);
    outbox.renew();
  };
  stock.sendInputRequest = function (prompt, password) {
    outbox.flush();
    return sendInputRequest.call(this, prompt, password);
  };
}

async function load(): Promise<PyodideAPI> {
  const { root, runtime } = JSON.parse(self.name);
  const pyodide = await loadRuntime(root, runtime);
  // Once the working folder is JupyterLite's drive, each import costs a request to look there.
  pyodide.runPython(`
import piplite.piplite
pyodide_kernel.ipython_shell.events.register("pre_execute", petit_agent.bridge.explain_lost_input)
`);
  return pyodide;
}
