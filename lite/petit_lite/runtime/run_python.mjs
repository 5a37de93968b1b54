// Usage: node run_python.mjs PYODIDE FOLDER MOUNT_POINT SCRIPT...
// Runs the scripts in Pyodide with FOLDER mounted, and prints the files that it opened there.
// Bytecode has to come from the very Python that will load it.
import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

const [home, root, mountPoint, ...scripts] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(path.join(home, "pyodide.mjs")));
const opened = new Set();

const pyodide = await loadPyodide({
  // Column numbers only serve the carets of a traceback, and weigh a tenth of the bytecode.
  args: ["-X", "no_debug_ranges"],
  // With PYTHONPATH, a mounted standard library comes before the zipped one.
  env: { PYTHONHASHSEED: "0", PYTHONPATH: mountPoint, AGNO_TELEMETRY: "false" },
  stdout: console.error,
  async fsInit(FS) {
    FS.mkdirTree(mountPoint);
    FS.mount(FS.filesystems.NODEFS, { root }, mountPoint);
    const open = FS.open;
    FS.open = (...parameters) => {
      const stream = open(...parameters);
      if (stream.path.startsWith(`${mountPoint}/`) && FS.isFile(stream.node.mode)) {
        opened.add(path.posix.relative(mountPoint, stream.path));
      }
      return stream;
    };
  },
});

pyodide.pyimport("sys").path.append(`${mountPoint}/dist-packages`);
try {
  for (const script of scripts) await pyodide.runPythonAsync(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
console.log(JSON.stringify([...opened]));
