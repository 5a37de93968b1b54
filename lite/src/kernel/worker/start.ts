// Downloads Pyodide and the site's own archives, and starts the one on the others.
import type { loadPyodide, PyodideAPI } from "pyodide";
import { KernelError, type Runtime } from "../protocol";
import { LIBRARY, Library } from "./archives";
import type { FileSystem } from "./file-system";
import { restoring } from "./snapshot";

// The boot archive replaces the zipped standard library, which Pyodide insists on fetching.
const EMPTY_ZIP = "data:application/zip;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==";
const ENVIRONMENT = {
  PYTHONPATH: LIBRARY,
  // The kernel itself sets off this warning as it is imported.
  PYTHONWARNINGS: "ignore:Parsing dates involving a day of month",
  AGNO_TELEMETRY: "false",
};

export interface Listeners {
  onProgress?: (fraction: number) => void;
  /** A file that Python opened after the start could not be fetched. */
  onMissingFile?: () => void;
}

export async function startPyodide(
  root: string,
  runtime: Runtime,
  { onProgress, onMissingFile }: Listeners,
  snapshot?: Response,
): Promise<PyodideAPI> {
  const total = runtime.wasmGzipSize + runtime.bootSize + runtime.courseSize;
  let received = 0;
  const advance = (bytes: number) => {
    received += bytes;
    onProgress?.(Math.min(received / total, 1));
  };

  const indexURL = root + runtime.pyodide;
  const wasmAddress = `${indexURL}pyodide.asm.wasm`;
  const wasm = download(wasmAddress);
  const wasmRead = wasm.then((response) => {
    // Where there is a snapshot the file is at hand, and counting would only slow the start.
    if (snapshot) return advance(runtime.wasmGzipSize);
    return counted(response.clone(), (bytes) =>
      advance((bytes * runtime.wasmGzipSize) / runtime.wasmSize),
    ).pipeTo(new WritableStream());
  });
  const compiled = WebAssembly.compileStreaming(wasm);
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
  const downloads = Promise.all([wasmRead, compiled, archives, scripts]).catch((error) => {
    throw new KernelError("download", String(error));
  });

  const takeBack = lend(wasmAddress, wasm, compiled);
  const memory = snapshot?.arrayBuffer();
  const pyodide = Promise.all([scripts, memory]).then(([[{ loadPyodide }, emscripten], memory]) =>
    loadPyodide({
      indexURL,
      stdLibURL: EMPTY_ZIP,
      createPyodideModule: emscripten.default,
      ...(memory && restoring(memory, emscripten.default)),
      lockFileContents: { info: runtime.info, packages: {} },
      packageBaseUrl: indexURL,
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
  const started = await downloads.then(() => pyodide).finally(takeBack);
  // Pyodide would hold on to the snapshot for good. Moved elsewhere, it is garbage.
  memory?.then((bytes) => structuredClone(bytes, { transfer: [bytes] }));
  return started;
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
