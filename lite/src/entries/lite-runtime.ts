// What JupyterLite's kernel imports in place of pyodide.mjs.
import type { PyodideAPI, PyodideConfig } from "pyodide";
import type { Runtime } from "../kernel/protocol";
import { loadRuntime } from "../kernel/worker/load";

export async function loadPyodide({
  runtime,
  ...config
}: PyodideConfig & { runtime: Runtime }): Promise<PyodideAPI> {
  const pyodide = await loadRuntime(new URL("..", import.meta.url).href, runtime, config);
  // Once the working folder is JupyterLite's drive, each import costs a request to look there.
  pyodide.runPython(`
import piplite.piplite
pyodide_kernel.ipython_shell.events.register("pre_execute", petit_agent.bridge.explain_lost_input)
`);
  return pyodide;
}
