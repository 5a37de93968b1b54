/** The shape of each saved record, in the browser and in an exported file alike. */

import * as v from "valibot";

export const Edit = v.object({
  text: v.string(),
  /** The published text that the reader started from. */
  base: v.string(),
  /** Why the page must not run this text unless the reader does. */
  held: v.optional(v.picklist(["imported", "stopped"])),
});
export type Edit = v.InferOutput<typeof Edit>;

export const Pass = v.object({ code: v.string(), held: v.optional(v.literal("imported")) });
export type Pass = v.InferOutput<typeof Pass>;

export const Answer = v.object({ right: v.boolean() });

export const Done = v.literal(true);

export const Place = v.object({ lesson: v.string(), cell: v.optional(v.string()) });

/** A path that stays under workspace/. */
export const FilePath = v.pipe(
  v.string(),
  v.maxLength(1000),
  v.check((path) => path.split("/").every((part) => !/^\.{0,2}$|\0/.test(part))),
);

/** A second version of some work, kept under this record's key. It is not exported. */
export const Copy = v.union([
  v.object({ kind: v.literal("cells") }),
  v.object({ kind: v.picklist(["file", "too-large"]), name: v.string() }),
]);
export type Copy = v.InferOutput<typeof Copy>;

/** A file of JupyterLite's, in the terms of Jupyter's contents API. */
export interface Document {
  format: "json" | "text" | "base64";
  content: unknown;
}

/** The little that we rely on in a notebook. */
export const NotebookShape = v.looseObject({
  cells: v.array(
    v.looseObject({
      id: v.optional(v.string()),
      cell_type: v.string(),
      source: v.union([v.string(), v.array(v.string())]),
      metadata: v.looseObject({}),
    }),
  ),
  metadata: v.looseObject({}),
});
