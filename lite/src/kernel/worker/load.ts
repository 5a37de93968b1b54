// Gives a Pyodide with the kernel imported, for the lesson page and for JupyterLite.
import type { PyodideAPI } from "pyodide";
import { KernelError, type Runtime } from "../protocol";
import { IMPORTS, Snapshot } from "./snapshot";
import { type Listeners, startPyodide } from "./start";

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
  keeper?: Pick<Snapshot, "find" | "take">,
): Promise<PyodideAPI> {
  limitMemory();
  const snapshot = keeper ?? new Snapshot(root, runtime);
  const stored = await snapshot.find();
  if (stored) {
    try {
      const { pyodide, awaitCourse } = await startPyodide(root, runtime, listeners, stored);
      await awaitCourse();
      pyodide.runPython(AFTER_SNAPSHOT);
      return pyodide;
    } catch (error) {
      // Any other failure is the snapshot's, and the one taken below replaces it.
      if (error instanceof KernelError) throw error;
    }
  }
  const { pyodide, awaitKernel, awaitCourse } = await startPyodide(root, runtime, listeners);
  await awaitKernel();
  pyodide.runPython(IMPORTS.kernel);
  await awaitCourse();
  pyodide.runPython(IMPORTS.course);
  // Without one, the next start is only slower.
  snapshot.take(pyodide).catch(() => {});
  pyodide.runPython(AFTER_SNAPSHOT);
  return pyodide;
}

function limitMemory(): void {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MEMORY_LIMIT) throw new RangeError();
    return grow.call(this, pages);
  };
}
