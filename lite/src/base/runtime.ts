/** `size` is what crosses the network. */
export interface Download {
  address: string;
  size: number;
}

/** From `build_runtime`. Addresses are relative to the site's root; sizes are in bytes. */
export interface Runtime {
  pyodide: string;
  library: string;
  course: Download;
  /** What Python, then its kernel, then the lessons open as they start. */
  boot: { python: Download; kernel: Download; lessons: Download };
  info: { abi_version: string; arch: "wasm32"; platform: string; python: string; version: string };
  wasm: Download;
  unpackedWasmSize: number;
}
