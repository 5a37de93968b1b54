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
