// Python as the page sees it: JupyterLite's kernel in a worker that can be ended at any time.
import { canSwitchStacks, offerAnswer, serviceWorkerInControl } from "./bridge";
import {
  type Files,
  type FromWorker,
  KernelError,
  type Output,
  type Request,
  type Runtime,
  type Settings,
  type Status,
} from "./protocol";

export type { Failure, Files, MimeBundle, Output, Runtime, Status } from "./protocol";
export { KernelError };

export interface KernelOptions {
  /** The site's root, absolute or relative to the page. */
  root: string | URL;
  scripts: Record<string, string>;
  runtime: Runtime;
  onProgress?: (fraction: number) => void;
  onFileChange?: (path: string, bytes: Uint8Array | null) => void;
}

// biome-ignore lint/suspicious/noExplicitAny: each kind of call declares its own payload.
export type Service = (payload: any, signal: AbortSignal) => unknown;

interface Pending {
  resolve: (status: Status) => void;
  reject: (error: KernelError) => void;
  onOutput?: (output: Output) => void;
}

export class Kernel {
  readonly #options: KernelOptions;
  readonly #services = new Map<string, Service>();
  #life: Life | undefined;

  constructor(options: KernelOptions) {
    this.#options = options;
  }

  /** Start Python, unless it is starting or running. After a `KernelError` this tries afresh. */
  async start(): Promise<void> {
    if (!this.#life || this.#life.ended) this.#life = new Life(this.#options, this.#services);
    await this.#life.ready;
  }

  /** Cells run one at a time, in the order of the calls. */
  execute(code: string, onOutput?: (output: Output) => void): Promise<Status> {
    return this.#ask({ type: "execute", code }, onOutput);
  }

  /** Write under workspace/, skipping paths that cannot be written. Starts `onFileChange`. */
  async writeFiles(files: Files): Promise<void> {
    await this.#ask({ type: "write", files });
  }

  /** Answer Python's `bridge.call(kind, payload)`. What `service` throws is a `BridgeError`. */
  serve(kind: string, service: Service): void {
    this.#services.set(kind, service);
  }

  stop(): void {
    this.#life?.end(new KernelError("stopped"));
  }

  async #ask(request: Request, onOutput?: (output: Output) => void): Promise<Status> {
    this.#life ??= new Life(this.#options, this.#services);
    const life = this.#life;
    await life.ready;
    return life.ask(request, onOutput);
  }
}

/** One worker, from its start to its end. */
class Life {
  readonly ready: Promise<void>;
  readonly #options: KernelOptions;
  readonly #services: Map<string, Service>;
  readonly #pending = new Map<number, Pending>();
  readonly #calls = new Map<string, AbortController>();
  #worker: Worker | undefined;
  #requests = 0;
  ended: KernelError | undefined;

  constructor(options: KernelOptions, services: Map<string, Service>) {
    this.#options = options;
    this.#services = services;
    this.ready = this.#start();
  }

  async #start(): Promise<void> {
    const { scripts, runtime } = this.#options;
    const root = new URL(this.#options.root, location.href).href;
    // A worker is only sure to pass through a service worker that was in control before it.
    const hasServiceWorker = !canSwitchStacks && (await serviceWorkerInControl(root));
    if (this.ended) throw this.ended;

    // Its name reaches a worker at once. A message waits until the page's thread is free again.
    const name = JSON.stringify({ root, runtime, hasServiceWorker } satisfies Settings);
    const worker = new Worker(root + scripts["kernel-worker"], { type: "module", name });
    this.#worker = worker;
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#receive(data);
    worker.onerror = (event) =>
      this.end(new KernelError(event.message ? "crashed" : "download", event.message));
    await this.ask({ type: "start" });
    // From here on the worker reports its own end: an uncaught error may be the reader's.
    worker.onerror = null;
  }

  ask(request: Request, onOutput?: (output: Output) => void): Promise<Status> {
    return new Promise((resolve, reject) => {
      if (this.ended) throw this.ended;
      const id = this.#requests++;
      this.#pending.set(id, { resolve, reject, onOutput });
      this.#worker?.postMessage({ ...request, id });
    });
  }

  end(error: KernelError): void {
    this.ended ??= error;
    this.#worker?.terminate();
    for (const call of this.#calls.values()) call.abort(error);
    for (const { reject } of this.#pending.values()) reject(error);
    this.#calls.clear();
    this.#pending.clear();
  }

  #receive(message: FromWorker): void {
    if (this.ended) return;
    switch (message.type) {
      case "progress":
        this.#options.onProgress?.(message.fraction);
        break;
      case "file":
        this.#options.onFileChange?.(message.path, message.bytes);
        break;
      case "output":
        this.#pending.get(message.id)?.onOutput?.(message.output);
        break;
      case "done":
        this.#pending.get(message.id)?.resolve(message.status);
        this.#pending.delete(message.id);
        break;
      case "call":
        void this.#answer(message.call, message.kind, message.json);
        break;
      case "call-ended":
        this.#calls.get(message.call)?.abort();
        this.#calls.delete(message.call);
        break;
      case "failed":
        this.end(new KernelError(message.reason, message.detail));
    }
  }

  async #answer(call: string, kind: string, payload: string): Promise<void> {
    const controller = new AbortController();
    this.#calls.set(call, controller);
    let json: string;
    try {
      const service = this.#services.get(kind);
      if (!service) throw new Error(`This page does not answer "${kind}".`);
      const value = await service(JSON.parse(payload), controller.signal);
      json = JSON.stringify({ value: value ?? null });
    } catch (error) {
      json = JSON.stringify({ error: error instanceof Error ? error.message : String(error) });
    }
    if (controller.signal.aborted) return;
    if (canSwitchStacks) this.#worker?.postMessage({ type: "answer", call, json });
    else offerAnswer(call, json, controller.signal);
  }
}
