// The files of a start. They come in turn, not all at once, so that Python works on each while the
// next is on its way.
import type { Download } from "../../base/runtime";
import { KernelError } from "../protocol";

// The next file is asked for this early, which hides the round trip.
const OVERLAP_BYTES = 300_000;

export class Downloads {
  #received = 0;
  #turn: Promise<void> = Promise.resolve();

  constructor(
    private readonly root: string,
    private readonly total: number,
    private readonly onProgress?: (fraction: number) => void,
  ) {}

  /** The response is left whole: the browser finds a module's compiled code by it. */
  wasm(file: Download, unpackedSize: number): Promise<Response> {
    const response = fetchFile(this.root + file.address);
    const counter = this.#counter(file, file.size / unpackedSize);
    response
      .then((whole) => whole.clone().body?.pipeThrough(counter).pipeTo(new WritableStream()))
      .catch(() => {});
    return response;
  }

  archive(file: Download): Promise<Uint8Array> {
    const response = this.#turn.then(() => fetchFile(this.root + file.address));
    return inflated(response, this.#counter(file));
  }

  #counter({ size }: Download, scale = 1) {
    let left = size;
    let passTurn: () => void;
    this.#turn = new Promise((resolve) => {
      passTurn = resolve;
    });
    return new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
      transform: (chunk, stream) => {
        left -= chunk.length * scale;
        this.#received += chunk.length * scale;
        if (left < OVERLAP_BYTES) passTurn();
        this.onProgress?.(Math.min(this.#received / this.total, 1));
        stream.enqueue(chunk);
      },
      flush: () => passTurn(),
    });
  }
}

export async function fetchFile(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`Status ${response.status} for ${address}`);
  return response;
}

export function inflated(
  response: Promise<Response>,
  counter?: TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>,
): Promise<Uint8Array> {
  const read = async () => {
    const body = (await response).body as ReadableStream<Uint8Array<ArrayBuffer>>;
    const packed = counter ? body.pipeThrough(counter) : body;
    const bytes = new Response(packed.pipeThrough(new DecompressionStream("gzip")));
    return new Uint8Array(await bytes.arrayBuffer());
  };
  return awaitedLater(read());
}

/** Its failure is a failed download, reported to whoever comes to wait for it. */
export function awaitedLater<Value>(download: Promise<Value>): Promise<Value> {
  const told = download.catch((error) => {
    throw error instanceof KernelError ? error : new KernelError("download", String(error));
  });
  told.catch(() => {});
  return told;
}
