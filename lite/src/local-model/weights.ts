/** Model files: downloaded or picked, then kept in IndexedDB for the next page. */

import { clear, createStore, del, get, set } from "idb-keyval";
import { formatSize, t } from "../base/language";
import { alsoClear } from "../saved/clear";
import { storageName } from "../saved/storage";

// Browsers cannot hand a larger file to WebAssembly.
const MAX_BYTES = 2e9;

/** Its message is written for the reader. */
export class Problem extends Error {}

const store = createStore(storageName("models"), "weights");
/** What the browser would not store lasts as long as this page. */
const unsaved = new Map<string, File>();

export async function findWeights(id: string): Promise<File | undefined> {
  try {
    return unsaved.get(id) ?? (await get<File>(id, store));
  } catch {
    return undefined;
  }
}

export function isUnsaved(id: string): boolean {
  return unsaved.has(id);
}

export async function keepWeights(id: string, file: File): Promise<void> {
  try {
    await set(id, file, store);
    unsaved.delete(id);
  } catch {
    unsaved.set(id, file);
  }
}

export async function removeWeights(id: string): Promise<void> {
  if (!unsaved.delete(id)) await del(id, store);
}

alsoClear(async () => {
  unsaved.clear();
  await clear(store);
});

export async function checkGguf(file: File): Promise<void> {
  const { name } = file;
  if ((await file.slice(0, 4).text()) !== "GGUF") {
    throw new Problem(t("{name} is not a model in the GGUF format.", { name }));
  }
  if (file.size > MAX_BYTES) {
    const size = formatSize(MAX_BYTES);
    throw new Problem(t("{name} is too large for a browser. The limit is {size}.", { name, size }));
  }
}

export async function downloadWeights(
  address: string,
  name: string,
  onProgress: (bytes: number) => void,
  signal: AbortSignal,
): Promise<File> {
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length;
      onProgress(received);
      controller.enqueue(chunk);
    },
  });
  // Not in the HTTP cache: removing the model would leave a copy there.
  const options = {
    cache: "no-store",
    credentials: "omit",
    referrerPolicy: "no-referrer",
  } as const;
  try {
    const response = await fetch(address, { ...options, signal });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const file = new File([await new Response(response.body?.pipeThrough(counter)).blob()], name);
    await checkGguf(file);
    return file;
  } catch {
    throw new Problem(
      t(
        "The download from {host} failed. Check your connection and free space. If your network blocks that site, use a GGUF file instead.",
        { host: new URL(address).host },
      ),
    );
  }
}
