// The worker behind `Kernel`.
import type { PyodideAPI } from "pyodide";
import { canSwitchStacks, waitForAnswer } from "../kernel/bridge";
import {
  type FromWorker,
  KernelError,
  type Output,
  type Request,
  type Settings,
  type Status,
  type ToWorker,
} from "../kernel/protocol";
import type { FileSystem } from "../kernel/worker/file-system";
import { loadRuntime, MEMORY_LIMIT } from "../kernel/worker/load";
import { capped } from "../kernel/worker/output-cap";
import { PageKernel } from "../kernel/worker/page-kernel";
import { Workspace } from "../kernel/worker/workspace";

interface Internals {
  _api: { on_fatal: (error: unknown) => void };
  _module: { HEAPU8: Uint8Array };
}

const send = (message: FromWorker) => self.postMessage(message);
const answers = new Map<string, (json: string) => void>();
let pyodide: PyodideAPI & Internals;
let kernel: PageKernel;
let workspace: Workspace;
let cells: Promise<unknown> = Promise.resolve();
let missingFile = false;

function fail(error: unknown): void {
  workspace?.flush();
  const reason = error instanceof KernelError ? error.reason : "crashed";
  send({ type: "failed", reason, detail: String(error) });
}

/** The JavaScript half of `petit_agent.bridge.call`: a promise with JSPI, else the answer. */
function callPage(root: string, kind: string, json: string): Promise<string> | string | undefined {
  const call = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const end = () => {
    answers.delete(call);
    send({ type: "call-ended", call });
  };
  workspace.flush();
  send({ type: "call", call, kind, json });
  if (canSwitchStacks) return new Promise<string>((give) => answers.set(call, give)).finally(end);
  const answer = waitForAnswer(root, call);
  end();
  return answer;
}

async function start({ root, runtime, hasServiceWorker }: Settings) {
  const listeners = {
    onProgress: (fraction: number) => send({ type: "progress", fraction }),
    onMissingFile: () => {
      missingFile = true;
    },
  };
  pyodide = (await loadRuntime(root, runtime, {}, listeners).catch((error) => {
    throw missingFile ? new KernelError("download", String(error)) : error;
  })) as typeof pyodide;
  pyodide._api.on_fatal = fail;
  // WebKit ends a worker only while it runs JavaScript, which polling this buffer makes Python do.
  pyodide.setInterruptBuffer(new Int32Array(1));
  pyodide.registerJsModule("_petit_page", {
    suspends: canSwitchStacks,
    blocks: hasServiceWorker,
    call: (kind: string, json: string) => callPage(root, kind, json),
  });
  kernel = await PageKernel.on(pyodide);
  const fs = pyodide.FS as unknown as FileSystem;
  workspace = new Workspace(fs, (path, bytes) => send({ type: "file", path, bytes }));
}

async function execute(id: number, code: string): Promise<Status> {
  const emit = capped((output) => send({ type: "output", id, output }));
  let outOfMemory = false;
  missingFile = false;
  const status = await kernel.run(code, (output: Output) => {
    outOfMemory ||= output.output_type === "error" && output.ename === "MemoryError";
    emit(output);
  });
  workspace.flush();
  if (missingFile && status === "error") emit({ output_type: "notice", notice: "download-failed" });
  if (outOfMemory && memoryIsFull()) throw new KernelError("memory");
  return status;
}

// WebAssembly never gives memory back: only a new worker does.
const memoryIsFull = () => pyodide._module.HEAPU8.length > MEMORY_LIMIT / 2;

async function handle(request: Request & { id: number }): Promise<Status> {
  if (request.type === "execute") {
    const turn = cells.then(() => execute(request.id, request.code));
    cells = turn;
    return turn.catch((error) => {
      throw memoryIsFull() ? new KernelError("memory", String(error)) : error;
    });
  }
  if (request.type === "start") await started;
  else workspace.write(request.files);
  return "ok";
}

const started = start(JSON.parse(self.name));
// The "start" request reports a failure.
started.catch(() => {});

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "answer") answers.get(data.call)?.(data.json);
  else handle(data).then((status) => send({ type: "done", id: data.id, status }), fail);
};
