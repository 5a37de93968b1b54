// What the page and the kernel's worker say to each other.

import type { Runtime } from "../base/runtime";
import type { StopSignal } from "./stop-signal";

export type { Runtime };

export type MimeBundle = Record<string, unknown>;

export type Output =
  | { output_type: "stream"; name: "stdout" | "stderr"; text: string }
  | { output_type: "display_data" | "execute_result"; data: MimeBundle; metadata: MimeBundle }
  | { output_type: "error"; ename: string; evalue: string; traceback: string[] }
  | { output_type: "clear_output"; wait: boolean }
  | { output_type: "notice"; notice: "capped" | "download-failed" };

export type Status = "ok" | "error";
export type Failure = "download" | "crashed" | "memory" | "stopped" | "interrupted";

/** Contents by path under workspace/. Null deletes. */
export type Files = Map<string, Uint8Array | null>;

export interface Settings {
  root: string;
  runtime: Runtime;
  hasServiceWorker: boolean;
}

export type Request =
  | { type: "start"; stopSignal?: StopSignal }
  | { type: "execute"; code: string }
  | { type: "write"; files: Files };

export type Answer = { type: "answer"; call: string; json: string };
export type CallMessage =
  { type: "call"; call: string; kind: string; json: string } | { type: "call-ended"; call: string };

/** Why a file that Python wrote is not given to the page. */
export type LeftOut = "too-large" | "outside";

export type ToWorker = (Request & { id: number }) | Answer;

export type FromWorker =
  | { type: "progress"; fraction: number }
  | { type: "output"; id: number; output: Output }
  | { type: "done"; id: number; status: Status }
  | { type: "file"; path: string; bytes: Uint8Array | null }
  | { type: "file-left-out"; path: string; why: LeftOut }
  | CallMessage
  | { type: "failed"; reason: Failure; detail: string };

/** Unless it was only "interrupted", the kernel is gone with its variables: `start()` it again. */
export class KernelError extends Error {
  override name = "KernelError";
  readonly reason: Failure;

  constructor(reason: Failure, detail = "") {
    super(detail ? `${reason}: ${detail}` : reason);
    this.reason = reason;
  }
}
