// The worker behind `Kernel`.
import { toUint8Array } from "js-base64";
import type { PyodideAPI } from "pyodide";
import {
  type FromWorker,
  KernelError,
  type Output,
  type Request,
  type Settings,
  type Status,
  type ToWorker,
} from "../kernel/protocol";
import { pageModule, takeAnswer } from "../kernel/worker/call-page";
import type { FileSystem } from "../kernel/worker/file-system";
import { loadRuntime, MEMORY_LIMIT } from "../kernel/worker/load";
import { capped } from "../kernel/worker/output-cap";
import { PageKernel } from "../kernel/worker/page-kernel";
import { makeStoppable } from "../kernel/worker/stoppable";
import { Workspace } from "../kernel/worker/workspace";

interface Internals {
  _api: { on_fatal: (error: unknown) => void };
  _module: { HEAPU8: Uint8Array };
}

const send = (message: FromWorker) => self.postMessage(message);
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

/** Another tab may have changed files while Python was waiting. */
function takeFiles(answer: string): void {
  const files: [string, string | null][] = JSON.parse(answer).files;
  if (files.length === 0) return;
  workspace.write(
    new Map(files.map(([path, text]) => [path, text === null ? null : toUint8Array(text)])),
  );
}

async function start(settings: Settings) {
  const listeners = {
    onProgress: (fraction: number) => send({ type: "progress", fraction }),
    onMissingFile: () => {
      missingFile = true;
    },
  };
  pyodide = (await loadRuntime(settings.root, settings.runtime, listeners).catch((error) => {
    throw missingFile ? new KernelError("download", String(error)) : error;
  })) as typeof pyodide;
  pyodide._api.on_fatal = fail;
  const call = (message: FromWorker) => {
    workspace.flush();
    send(message);
  };
  pyodide.registerJsModule("_petit_page", pageModule(settings, call, takeFiles));
  kernel = await PageKernel.on(pyodide);
  const fs = pyodide.FS as unknown as FileSystem;
  workspace = new Workspace(fs, send);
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
  if (request.type === "start") {
    await started;
    makeStoppable(pyodide, request.stopSignal);
  } else workspace.write(request.files);
  return "ok";
}

const started = start(JSON.parse(self.name));
// The "start" request reports a failure.
started.catch(() => {});

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "answer") takeAnswer(data);
  else handle(data).then((status) => send({ type: "done", id: data.id, status }), fail);
};
