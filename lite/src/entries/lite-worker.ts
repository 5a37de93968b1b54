// JupyterLite's own worker, with the site's runtime, Stop, and a cap on output.
import { PyodideComlinkKernel } from "@jupyterlite/pyodide-kernel/lib/comlink.worker";
import type { PyodideAPI } from "pyodide";
import { type Message, Outbox } from "../jupyterlite/outbox";
import type { Greeting } from "../jupyterlite/workers";
import type { Settings } from "../kernel/protocol";
import { newStopSignal } from "../kernel/stop-signal";
import { loadRuntime } from "../kernel/worker/load";
import { makeStoppable } from "../kernel/worker/stoppable";

/** The protected parts of JupyterLite's kernel that change. */
interface Stock {
  _pyodide: PyodideAPI;
  _sendWorkerMessage(message: Message): void;
  initRuntime(options: { kernelId: string; mountDrive: boolean }): Promise<void>;
  initPackageManager(): Promise<void>;
  setup(parent: unknown): Promise<void>;
  sendInputRequest(prompt: string, password: boolean): unknown;
}

const settings: Settings = JSON.parse(self.name);
const stopSignal = newStopSignal();
const loaded = load();
// JupyterLite reports a failure, once it asks for the runtime.
loaded.catch(() => {});
let outbox: Outbox;

async function load(): Promise<PyodideAPI> {
  const pyodide = await loadRuntime(settings.root, settings.runtime);
  pyodide.runPython(`
pyodide_kernel.ipython_shell.events.register("pre_execute", petit_agent.bridge.explain_lost_input)
# Nothing keeps a history here, and colouring an error for it would fetch a highlighter.
pyodide_kernel.ipython_shell._format_exception_for_storage = lambda error: {}
`);
  return pyodide;
}

// The worker made its kernel as it was imported, so only the class can be changed.
const stock = PyodideComlinkKernel.prototype as unknown as Stock;
const { setup, sendInputRequest } = stock;

stock.initRuntime = async function (options) {
  options.mountDrive &&= settings.hasServiceWorker;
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
  self.postMessage({ greeting: { kernelId: options.kernelId, stopSignal } satisfies Greeting });
};

// The kernel's packages are there already, and importing an installer would slow every start.
stock.initPackageManager = async () => {};

stock.setup = async function (parent) {
  await setup.call(this, parent);
  outbox.renew();
};

stock.sendInputRequest = function (prompt, password) {
  outbox.flush();
  return sendInputRequest.call(this, prompt, password);
};
