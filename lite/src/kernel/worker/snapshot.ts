// Python's memory just after its imports, kept by the browser so that later starts skip them.
// It is taken before any cell runs, so it holds nothing of the reader's.
// Pyodide's snapshots are a private interface, which test_snapshot.py guards.
import type { PyodideAPI, PyodideConfig } from "pyodide";
import type { Runtime } from "../../base/runtime";
import { storageNameAt } from "../../base/storage-name";
import { LIBRARY } from "./file-system";

type Api = Record<string, unknown>;
interface Internals {
  _api: { config: PyodideConfig; public_api: Api };
}
type CreateModule = NonNullable<PyodideConfig["createPyodideModule"]>;
type Module = Awaited<ReturnType<CreateModule>> & {
  API: Internals["_api"];
  growMemory(bytes: number): void;
};

const WHOLE_API = "";
const SPARE_BYTES = 200e6;

export const IMPORTS = {
  // Imports make no garbage to speak of, and what they make need never be visited again.
  kernel: `
import __main__, gc, os, random, sys
sys.path.append("${LIBRARY}/dist-packages")
gc.disable()
import pyodide_kernel
# The kernel hides these behind empty stand-ins, which breaks pty. Pyodide has the real ones.
del sys.modules["fcntl"], sys.modules["termios"]
`,
  course: `
# The course has come into a folder that Python has already looked in.
sys.path_importer_cache.pop("${LIBRARY}/site-packages", None)
import petit_agent.course.stop, petit_agent.page
gc.freeze()
gc.enable()
# As it restores, Pyodide adds to these again, and takes its globals from __main__.
paths, finders = sys.path.copy(), sys.meta_path.copy()
sys.modules["__main__"] = __main__
`,
};

export const snapshotCache = (root: string) => storageNameAt(root, "snapshot");

export class Snapshot {
  readonly #cache: string;
  readonly #key: string;

  constructor(root: string, { pyodide, library, course }: Runtime) {
    const version = [pyodide, library, course.address, ...Object.values(IMPORTS)];
    // Python reads the language, the time zone and the browser's abilities once, as it starts.
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    const setting = [navigator.userAgent, navigator.language, timeZone];
    this.#cache = snapshotCache(root);
    this.#key = `${root}?${encodeURIComponent([...version, ...setting].join(" "))}`;
  }

  /** Nothing if there is none, or no storage, as on plain http. */
  async find(): Promise<Response | undefined> {
    try {
      return await caches.match(this.#key, { cacheName: this.#cache });
    } catch {
      return undefined;
    }
  }

  /** Copies the memory at once, then stores it in place of any other. */
  async take(pyodide: PyodideAPI): Promise<void> {
    const memory = memoryOf(pyodide);
    await caches.delete(this.#cache);
    // The reader's work and the offline copy share this room, and come first.
    const { quota = 0, usage = 0 } = await navigator.storage.estimate();
    if (quota - usage < SPARE_BYTES) return;
    await (await caches.open(this.#cache)).put(this.#key, new Response(memory));
  }
}

export function memoryOf(pyodide: PyodideAPI): Blob {
  const { config, public_api } = (pyodide as unknown as Internals)._api;
  // Set any earlier, this would put a proxy between Python and every JavaScript global.
  config._makeSnapshot = true;
  const serializer = (held: unknown) => nameIn(public_api, held);
  return new Blob([pyodide.makeMemorySnapshot({ serializer }) as BlobPart]);
}

/** Python holds no JavaScript object at this point, but for Pyodide's API and its functions. */
function nameIn(api: Api, held: unknown): string {
  const name = Object.getOwnPropertyNames(api).find((key) => api[key] === held);
  if (name === undefined && held !== api) throw new Error(`Python holds ${held}.`);
  return name ?? WHOLE_API;
}

/** The options that make Pyodide start from this memory. */
export function restoring(memory: ArrayBuffer, create: CreateModule): PyodideConfig {
  let api: () => Api;
  return {
    _loadSnapshot: memory,
    _snapshotDeserializer: (name: string) => (name === WHOLE_API ? api() : api()[name]),
    async createPyodideModule(settings) {
      const module = (await create(settings)) as Module;
      // Python may have outgrown the memory that it starts with.
      module.growMemory(memory.byteLength);
      api = () => module.API.public_api;
      return module;
    },
  };
}
