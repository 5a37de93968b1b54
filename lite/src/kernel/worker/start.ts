// Downloads Pyodide and the site's own archives, and starts the one on the others.
import type { loadPyodide, PyodideAPI } from "pyodide";
import type { Runtime } from "../protocol";
import { Library } from "./archives";
import { awaitedLater, Downloads, fetchFile, inflated } from "./downloads";
import { type FileSystem, LIBRARY } from "./file-system";
import { restoring } from "./snapshot";

// The boot archives replace the zipped standard library, which Pyodide insists on fetching.
const EMPTY_ZIP = "data:application/zip;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==";
const ENVIRONMENT = {
  PYTHONPATH: LIBRARY,
  // The kernel itself sets off this warning as it is imported.
  PYTHONWARNINGS: "ignore:Parsing dates involving a day of month",
  AGNO_TELEMETRY: "false",
};

type Archives = Promise<Uint8Array>[];

export interface Listeners {
  onProgress?: (fraction: number) => void;
  /** A file that Python opened after the start could not be fetched. */
  onMissingFile?: () => void;
  /** Where to import a script from, for a worker that may not reach its address. */
  locate?: (address: string) => string;
}

export interface Started {
  pyodide: PyodideAPI;
  /** Each waits for the files that the step of that name imports. */
  awaitKernel(): Promise<void>;
  awaitCourse(): Promise<void>;
}

export async function startPyodide(
  root: string,
  runtime: Runtime,
  { onProgress, onMissingFile, locate = String }: Listeners,
  snapshot?: Response,
): Promise<Started> {
  const { boot, course } = runtime;
  const files = [runtime.wasm, course, ...Object.values(boot)];
  const total = files.reduce((sum, { size }) => sum + size, 0);
  const inTurn = new Downloads(root, total, onProgress);
  const atOnce = (address: string) => inflated(fetchFile(root + address));

  // With a snapshot the files are at hand, and what Python and its kernel import is in memory.
  const wasmAddress = root + runtime.wasm.address;
  const wasm = snapshot
    ? fetchFile(wasmAddress)
    : inTurn.wasm(runtime.wasm, runtime.unpackedWasmSize);
  const index = atOnce(`${runtime.library}boot.index.bin`);
  const [forPython, forKernel] = [boot.python, boot.kernel].map((file) =>
    snapshot ? [] : [inTurn.archive(file)],
  ) as [Archives, Archives];
  const forCourse = [course, boot.lessons].map((file) =>
    snapshot ? atOnce(file.address) : inTurn.archive(file),
  );

  const indexURL = root + runtime.pyodide;
  const compiled = WebAssembly.compileStreaming(wasm);
  const scripts = Promise.all([
    import(locate(`${indexURL}pyodide.mjs`)) as Promise<{ loadPyodide: typeof loadPyodide }>,
    import(locate(`${indexURL}pyodide.asm.mjs`)),
  ]);
  const downloads = awaitedLater(Promise.all([compiled, scripts, index, ...forPython]));

  let library: Library;
  const unpack = async (archives: Archives) => {
    for (const archive of await Promise.all(archives)) library.unpack(archive);
  };
  const takeBack = lend(wasmAddress, wasm, compiled);
  const memory = snapshot?.arrayBuffer();
  const starting = Promise.all([scripts, memory]).then(([[{ loadPyodide }, emscripten], memory]) =>
    loadPyodide({
      indexURL,
      stdLibURL: EMPTY_ZIP,
      createPyodideModule: emscripten.default,
      ...(memory && restoring(memory, emscripten.default)),
      lockFileContents: { info: runtime.info, packages: {} },
      packageBaseUrl: indexURL,
      env: { ...ENVIRONMENT },
      fsInit(fs) {
        const address = root + runtime.library;
        library = new Library(fs as unknown as FileSystem, address, () => onMissingFile?.());
        return unpack([index, ...forPython]);
      },
    }),
  );
  // Pyodide waits for ever when a download fails, so that failure is awaited first.
  starting.catch(() => {});
  const pyodide = await downloads.then(() => starting).finally(takeBack);
  // Pyodide would hold on to the snapshot for good. Moved elsewhere, it is garbage.
  memory?.then((bytes) => structuredClone(bytes, { transfer: [bytes] }));
  return { pyodide, awaitKernel: () => unpack(forKernel), awaitCourse: () => unpack(forCourse) };
}

/** Pyodide can be given neither a response nor a compiled module, except by what it calls. */
function lend(address: string, wasm: Promise<Response>, compiled: Promise<WebAssembly.Module>) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  self.fetch = (asked, ...rest) => (String(asked) === address ? wasm : fetch(asked, ...rest));
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  return () => {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  };
}
