// JupyterLite's own worker, with the site's runtime, Stop, and a cap on output.
import { PyodideComlinkKernel } from "@jupyterlite/pyodide-kernel/lib/comlink.worker";
import type { DriveFS } from "@jupyterlite/services/lib/contents/drivefs";
import type { PyodideAPI } from "pyodide";
import { mendOpenFiles } from "../jupyterlite/open-files";
import { type Message, Outbox } from "../jupyterlite/outbox";
import type { FromKernel, Greeting, ToKernel } from "../jupyterlite/workers";
import type { Settings } from "../kernel/protocol";
import { newStopSignal } from "../kernel/stop-signal";
import { pageModule, takeAnswer } from "../kernel/worker/call-page";
import { loadRuntime } from "../kernel/worker/load";
import { makeStoppable } from "../kernel/worker/stoppable";

/** The protected parts of JupyterLite's kernel that change. */
interface Stock {
  _pyodide: PyodideAPI;
  _driveFS: DriveFS | null;
  _sendWorkerMessage(message: Message): void;
  initRuntime(options: { kernelId: string; mountDrive: boolean }): Promise<void>;
  initPackageManager(): Promise<void>;
  execute(content: unknown, parent: unknown): Promise<unknown>;
  setup(parent: unknown): Promise<void>;
  sendInputRequest(prompt: string, password: boolean): unknown;
}

const settings: Settings = JSON.parse(self.name);
const stopSignal = newStopSignal();
const loaded = load();
// JupyterLite reports a failure, once it asks for the runtime.
loaded.catch(() => {});
let outbox: Outbox;
/** Code to run before cells, such as the choice of a model, and what has run of it. */
let preludes: string[] = [];
const preludesRun: string[] = [];

function tellPage(course: FromKernel): void {
  outbox.flush();
  self.postMessage({ course });
}

self.addEventListener("message", ({ data }) => {
  const message: ToKernel | undefined = data?.course;
  if (message?.type === "preludes") preludes = message.preludes;
  else if (message) takeAnswer(message);
});

async function load(): Promise<PyodideAPI> {
  const pyodide = await loadRuntime(settings.root, settings.runtime);
  pyodide.registerJsModule("_petit_page", {
    ...pageModule(settings, tellPage),
    passed: (exercise: string, code: string) => tellPage({ type: "passed", exercise, code }),
  });
  // Once the working folder is JupyterLite's drive, each import costs a request to look there.
  pyodide.runPython(`
import _petit_page, petit_agent.page
pyodide_kernel.ipython_shell.events.register("pre_execute", petit_agent.bridge.explain_lost_input)
# Nothing keeps a history here, and colouring an error for it would fetch a highlighter.
pyodide_kernel.ipython_shell._format_exception_for_storage = lambda error: {}
`);
  return pyodide;
}

// The worker made its kernel as it was imported, so only the class can be changed.
const stock = PyodideComlinkKernel.prototype as unknown as Stock;
const { execute, setup, sendInputRequest } = stock;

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

let saveOpenFiles: (() => void) | null;

stock.execute = async function (content, parent) {
  saveOpenFiles ??= this._driveFS && mendOpenFiles(this._driveFS);
  const reply = await execute.call(this, content, parent);
  saveOpenFiles?.();
  return reply;
};

stock.setup = async function (parent) {
  await setup.call(this, parent);
  outbox.renew();
  for (const [index, code] of preludes.entries()) {
    if (preludesRun[index] !== code) this._pyodide.runPython(code);
    preludesRun[index] = code;
  }
};

stock.sendInputRequest = function (prompt, password) {
  outbox.flush();
  return sendInputRequest.call(this, prompt, password);
};
