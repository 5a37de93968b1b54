// Gives a Pyodide with the kernel imported, for the lesson page and for JupyterLite.
import type { PyodideAPI } from "pyodide";
import { KernelError, type Runtime } from "../protocol";
import { LIBRARY } from "./archives";
import { Snapshot } from "./snapshot";
import { type Listeners, startPyodide } from "./start";

// Imports make no garbage to speak of, and what they make need never be visited again.
const IMPORTS = `
import __main__, gc, os, random, sys
sys.path.append("${LIBRARY}/dist-packages")
gc.disable()
import pyodide_kernel, petit_agent.course.stop
# The kernel hides these behind empty stand-ins, which breaks pty. Pyodide has the real ones.
del sys.modules["fcntl"], sys.modules["termios"]
gc.freeze()
gc.enable()
# As it restores, Pyodide adds to these again, and takes its globals from __main__.
paths, finders = sys.path.copy(), sys.meta_path.copy()
sys.modules["__main__"] = __main__
`;
// A snapshot holds the dice as they were, and none of the folders that IPython made.
const AFTER_SNAPSHOT = `
sys.path[:], sys.meta_path[:] = paths, finders
sys.modules["__main__"] = pyodide_kernel.ipython_shell.user_module
random.seed()
os.makedirs(pyodide_kernel.ipython_shell.profile_dir.location, exist_ok=True)
`;

// Past this Python gets a MemoryError, before the system ends the whole tab.
export const MEMORY_LIMIT = 2 ** 30;
const PAGE_BYTES = 2 ** 16;

export async function loadRuntime(
  root: string,
  runtime: Runtime,
  listeners: Listeners = {},
): Promise<PyodideAPI> {
  limitMemory();
  const snapshot = new Snapshot(root, [runtime.pyodide, runtime.library, runtime.course, IMPORTS]);
  const stored = await snapshot.find();
  if (stored) {
    try {
      const python = await startPyodide(root, runtime, listeners, stored);
      python.runPython(AFTER_SNAPSHOT);
      return python;
    } catch (error) {
      // Any other failure is the snapshot's, and the one taken below replaces it.
      if (error instanceof KernelError) throw error;
    }
  }
  const python = await startPyodide(root, runtime, listeners);
  python.runPython(IMPORTS);
  // Without one, the next start is only slower.
  snapshot.take(python).catch(() => {});
  python.runPython(AFTER_SNAPSHOT);
  return python;
}

function limitMemory(): void {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MEMORY_LIMIT) throw new RangeError();
    return grow.call(this, pages);
  };
}
