// JupyterLite's kernel, given a ready Pyodide and made to speak in notebook outputs.
import { PyodideRemoteKernel } from "@jupyterlite/pyodide-kernel/lib/worker";
import type { PyodideAPI } from "pyodide";
import type { Output, Status } from "../protocol";

type Options = Parameters<PyodideRemoteKernel["initialize"]>[0];
type Raised = { ename: string; evalue: string; traceback: string[] };

export class PageKernel extends PyodideRemoteKernel {
  #emit: (output: Output) => void = () => {};
  #errorShown = false;

  static async on(pyodide: PyodideAPI): Promise<PageKernel> {
    const kernel = new PageKernel();
    kernel._pyodide = pyodide as never;
    await kernel.initialize({ location: "", mountDrive: false } as Options);
    return kernel;
  }

  protected override async initRuntime(): Promise<void> {}

  // The kernel's packages are there already, and importing an installer would slow every start.
  protected override async initPackageManager(): Promise<void> {}

  protected override async initKernel(): Promise<void> {
    // The course draws its own tracebacks. IPython also formats each for its history, and in any
    // other mode would fetch a highlighter and its own source to do so.
    this._pyodide.runPython(`
import _petit_page
pyodide_kernel.ipython_shell.InteractiveTB.set_mode("Minimal")
pyodide_kernel.ipython_shell.events.register("pre_execute", petit_agent.bridge.take_over_input)
`);
    this.registerWorkerMessageCallback(({ type, bundle }) => this.#publish(type, bundle));
  }

  // Never reached: bridge.take_over_input replaces the input() that leads here.
  protected sendInputRequest(): undefined {}

  async run(code: string, emit: (output: Output) => void): Promise<Status> {
    this.#emit = emit;
    this.#errorShown = false;
    const { status, payload } = await this.execute({ code }, { header: {} });
    // What `name?` finds is meant for a pager.
    for (const { data } of payload) {
      if (data) emit({ output_type: "display_data", data, metadata: {} });
    }
    return status;
  }

  // biome-ignore lint/suspicious/noExplicitAny: JupyterLite leaves its messages untyped.
  #publish(type: string, bundle: any): void {
    this.#showError();
    if (type === "stream") this.#emit({ output_type: type, ...bundle, text: String(bundle.text) });
    else if (type === "clear_output") this.#emit({ output_type: type, wait: !!bundle.wait });
    else if (bundle?.data) {
      const kind = type === "execute_result" ? type : "display_data";
      this.#emit({ output_type: kind, data: bundle.data, metadata: bundle.metadata ?? {} });
    }
  }

  /** JupyterLite holds an error until the cell ends, which would put its help above it. */
  #showError(): void {
    if (this.#errorShown) return;
    const raised: Raised | undefined = this.formatResult(this._interpreter._last_traceback);
    if (!raised) return;
    this.#errorShown = true;
    const ename = raised.ename.replace(/^<class '(?:.*\.)?(\w+)'>$/, "$1");
    this.#emit({ output_type: "error", ...raised, ename });
  }
}
