// Python as the page sees it: JupyterLite's kernel in a worker that can be ended at any time.
import { fromUint8Array } from "js-base64";
import { canSwitchStacks, serviceWorkerInControl } from "./bridge";
import { Calls, type Service } from "./calls";
import {
  type Files,
  type FromWorker,
  KernelError,
  type LeftOut,
  type Output,
  type Request,
  type Runtime,
  type Settings,
  type Status,
} from "./protocol";
import { interrupt, newStopSignal } from "./stop-signal";

export type { Failure, Files, MimeBundle, Output, Runtime, Status } from "./protocol";
export { KernelError };

export interface KernelOptions {
  /** The site's root, absolute or relative to the page. */
  root: string | URL;
  scripts: Record<string, string>;
  runtime: Runtime;
  onProgress?: (fraction: number) => void;
  onFileChange?: (path: string, bytes: Uint8Array | null) => void;
  onFileLeftOut?: (path: string, why: LeftOut) => void;
  /** Files that changed elsewhere. Python gets them whenever it has waited for the page. */
  changedFiles?: () => Promise<Files>;
}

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

  /**
   * Raise KeyboardInterrupt. Until `resume`, requests reject as "interrupted", those under way once
   * Python is done with them. False if the page is not isolated or Python goes on: `stop` it then.
   */
  async interrupt(): Promise<boolean> {
    return (await this.#life?.interrupt()) ?? true;
  }

  resume(): void {
    this.#life?.resume();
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

/** A lesson starts one before any script has loaded: see the theme's head-start.html. */
function takeEarlyWorker(name: string): Worker | undefined {
  const page = self as { earlyWorker?: { name: string; worker: Worker } };
  const early = page.earlyWorker;
  if (early?.name !== name) return undefined;
  delete page.earlyWorker;
  return early.worker;
}

/** One worker, from its start to its end. */
class Life {
  readonly ready: Promise<void>;
  readonly #options: KernelOptions;
  readonly #pending = new Map<number, Pending>();
  readonly #calls: Calls;
  readonly #stopSignal = newStopSignal();
  #worker: Worker | undefined;
  #requests = 0;
  #interrupted: KernelError | undefined;
  ended: KernelError | undefined;

  constructor(options: KernelOptions, services: Map<string, Service>) {
    this.#options = options;
    this.#calls = new Calls(
      services,
      (answer) => this.#worker?.postMessage(answer),
      async () => {
        const files = [...((await options.changedFiles?.()) ?? [])];
        return { files: files.map(([path, bytes]) => [path, bytes && fromUint8Array(bytes)]) };
      },
    );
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
    const worker =
      takeEarlyWorker(name) ??
      new Worker(root + scripts["kernel-worker"], { type: "module", name });
    this.#worker = worker;
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#receive(data);
    worker.onerror = (event) =>
      this.end(new KernelError(event.message ? "crashed" : "download", event.message));
    await this.ask({ type: "start", stopSignal: this.#stopSignal });
    // From here on the worker reports its own end: an uncaught error may be the reader's.
    worker.onerror = null;
  }

  ask(request: Request, onOutput?: (output: Output) => void): Promise<Status> {
    return new Promise((resolve, reject) => {
      const refusal = this.ended ?? this.#interrupted;
      if (refusal) throw refusal;
      const id = this.#requests++;
      this.#pending.set(id, { resolve, reject, onOutput });
      this.#worker?.postMessage({ ...request, id });
    });
  }

  async interrupt(): Promise<boolean> {
    if (!this.#stopSignal) return false;
    const error = new KernelError("interrupted");
    this.#interrupted = error;
    this.#calls.refusing = true;
    const isBusy = () => this.#interrupted === error && this.#pending.size > 0;
    return interrupt(this.#stopSignal, isBusy, () => this.#calls.abort());
  }

  resume(): void {
    this.#interrupted = undefined;
    this.#calls.refusing = false;
  }

  end(error: KernelError): void {
    this.ended ??= error;
    this.#worker?.terminate();
    this.#calls.closeAll();
    for (const { reject } of this.#pending.values()) reject(error);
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
      case "file-left-out":
        this.#options.onFileLeftOut?.(message.path, message.why);
        break;
      case "output":
        this.#pending.get(message.id)?.onOutput?.(message.output);
        break;
      case "done":
        if (this.#interrupted) this.#pending.get(message.id)?.reject(this.#interrupted);
        else this.#pending.get(message.id)?.resolve(message.status);
        this.#pending.delete(message.id);
        break;
      case "call":
      case "call-ended":
        this.#calls.receive(message);
        break;
      case "failed":
        this.end(new KernelError(message.reason, message.detail));
    }
  }
}
