// What the report's page and a sandboxed Python say to each other.

import * as v from "valibot";
import type { Runtime } from "../base/runtime";

/** Python has no network, so it is handed every file. A Blob cannot be changed by who holds it. */
export interface Start {
  root: string;
  runtime: Runtime;
  script: Blob;
  files: Map<string, Blob>;
  /** Without it, Python starts from nothing and sends back its memory. */
  memory?: Blob;
}

export const Grade = v.object({
  verdict: v.picklist(["passed", "solution", "failed"]),
  feedback: v.string(),
});
export type Grade = v.InferOutput<typeof Grade>;
export type Verdict = Grade["verdict"];

/** A learner's code may send anything in the worker's name, so the page checks each reply. */
export const Reply = v.variant("type", [
  v.object({ type: v.literal("ready"), memory: v.optional(v.blob()) }),
  v.object({ type: v.literal("graded"), grade: Grade }),
  v.object({ type: v.literal("missing"), address: v.string() }),
  v.object({ type: v.literal("crashed") }),
]);
export type Reply = v.InferOutput<typeof Reply>;
