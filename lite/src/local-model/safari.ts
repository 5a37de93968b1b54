/** wllama's build for browsers without JSPI or 64-bit memory. Left alone, it comes from a CDN. */

import code from "@wllama/wllama-compat/wasm/wllama.js" with { type: "text" };
import wasm from "@wllama/wllama-compat/wasm/wllama.wasm";

export const safariBuild = { wasm: new URL(wasm, import.meta.url).href, worker: { code } };
