/** From `build_runtime`. Addresses are relative to the site's root; sizes are in bytes. */
export interface Runtime {
  pyodide: string;
  library: string;
  course: string;
  info: { abi_version: string; arch: "wasm32"; platform: string; python: string; version: string };
  wasmSize: number;
  wasmGzipSize: number;
  bootSize: number;
  courseSize: number;
}
