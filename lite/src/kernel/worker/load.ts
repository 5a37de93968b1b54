// Starts Pyodide and imports the kernel, from the site's own archives, for the lesson page and for JupyterLite.
import type { loadPyodide, PyodideAPI, PyodideConfig } from "pyodide";
import { KernelError, type Runtime } from "../protocol";
import { LIBRARY, Library } from "./archives";
import type { FileSystem } from "./file-system";

// The boot archive replaces the zipped standard library, which Pyodide insists on fetching.
const EMPTY_ZIP = "data:application/zip;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==";
const ENVIRONMENT = {
  PYTHONPATH: LIBRARY,
  // The kernel itself sets off this warning as it is imported.
  PYTHONWARNINGS: "ignore:Parsing dates involving a day of month",
  AGNO_TELEMETRY: "false",
};

// Past this Python gets a MemoryError, before the system ends the whole tab.
export const MEMORY_LIMIT = 2 ** 30;
const PAGE_BYTES = 2 ** 16;

export interface Listeners {
  onProgress?: (fraction: number) => void;
  /** A file that Python opened after the start could not be fetched. */
  onMissingFile?: () => void;
}

export async function loadRuntime(
  root: string,
  runtime: Runtime,
  config: PyodideConfig,
  { onProgress, onMissingFile }: Listeners = {},
): Promise<PyodideAPI> {
  limitMemory();
  const total = runtime.wasmGzipSize + runtime.bootSize + runtime.courseSize;
  let received = 0;
  const advance = (bytes: number) => {
    received += bytes;
    onProgress?.(Math.min(received / total, 1));
  };

  const indexURL = root + runtime.pyodide;
  const wasmAddress = `${indexURL}pyodide.asm.wasm`;
  const wasm = download(wasmAddress);
  const wasmRead = wasm.then((response) =>
    counted(response.clone(), (bytes) =>
      advance((bytes * runtime.wasmGzipSize) / runtime.wasmSize),
    ).pipeTo(new WritableStream()),
  );
  const archives = Promise.all(
    [`${runtime.library}boot.bin`, runtime.course].map(async (address) => {
      const bytes = counted(await download(root + address), advance);
      return new Response(bytes.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    }),
  );
  const scripts = Promise.all([
    import(`${indexURL}pyodide.mjs`) as Promise<{ loadPyodide: typeof loadPyodide }>,
    import(`${indexURL}pyodide.asm.mjs`),
  ]);
  const downloads = Promise.all([wasmRead, archives, scripts]).catch((error) => {
    throw new KernelError("download", String(error));
  });

  // Pyodide can be given neither a response nor a listener for its WebAssembly.
  const realFetch = self.fetch;
  self.fetch = (address, ...rest) =>
    String(address) === wasmAddress ? wasm : realFetch(address, ...rest);
  const pyodide = scripts.then(([{ loadPyodide }, emscripten]) =>
    loadPyodide({
      ...config,
      indexURL,
      stdLibURL: EMPTY_ZIP,
      createPyodideModule: emscripten.default,
      lockFileURL: undefined,
      lockFileContents: { info: runtime.info, packages: {} },
      packageBaseUrl: indexURL,
      packages: [],
      env: { ...ENVIRONMENT },
      async fsInit(fs) {
        const address = root + runtime.library;
        const library = new Library(fs as unknown as FileSystem, address, () => onMissingFile?.());
        for (const archive of await archives) library.unpack(new Uint8Array(archive));
      },
    }),
  );
  // Pyodide waits for ever when a download fails, so that failure is awaited first.
  pyodide.catch(() => {});
  await downloads;
  const python = await pyodide;
  self.fetch = realFetch;
  // Imports make no garbage to speak of, and what they make need never be visited again.
  python.runPython(`
import gc, sys
sys.path.append("${LIBRARY}/dist-packages")
gc.disable()
import pyodide_kernel, petit_agent.bridge
# The kernel hides these behind empty stand-ins, which breaks pty. Pyodide has the real ones.
del sys.modules["fcntl"], sys.modules["termios"]
gc.freeze()
gc.enable()
`);
  return python;
}

function limitMemory(): void {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MEMORY_LIMIT) throw new RangeError();
    return grow.call(this, pages);
  };
}

async function download(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`Status ${response.status} for ${address}`);
  return response;
}

function counted(response: Response, onBytes: (count: number) => void) {
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return (response.body as ReadableStream<Uint8Array<ArrayBuffer>>).pipeThrough(counter);
}
