/** Cells as a link's fragment: a JSON list of texts, compressed, in base 64. No server receives it. */

import { fromUint8Array, toUint8Array } from "js-base64";
import * as v from "valibot";

export const PREFIX = "#code=";
export const MAX_CELLS = 50;
export const MAX_CODE_BYTES = 50_000;
export const MAX_LINK_LENGTH = 16_000;

export class BadLink extends Error {
  constructor(readonly reason: "damaged" | "too-large") {
    super(reason);
  }
}

const Texts = v.pipe(v.array(v.string()), v.nonEmpty());

function withinLimits(texts: string[], link: string): void {
  const fits = texts.length <= MAX_CELLS && new Blob(texts).size <= MAX_CODE_BYTES;
  if (!fits || link.length > MAX_LINK_LENGTH) throw new BadLink("too-large");
}

export async function linkTo(page: string, texts: string[]): Promise<string> {
  const json = new Blob([JSON.stringify(texts)]).stream();
  const packed = await new Response(json.pipeThrough(new CompressionStream("deflate"))).blob();
  const link = page + PREFIX + fromUint8Array(new Uint8Array(await packed.arrayBuffer()), true);
  withinLimits(texts, link);
  return link;
}

/** The format ends with a checksum, so a link that was cut or altered is refused. */
export async function textsIn(fragment: string): Promise<string[]> {
  withinLimits([], fragment);
  try {
    const packed = new Blob([toUint8Array(fragment.slice(PREFIX.length)) as BlobPart]).stream();
    const reader = packed.pipeThrough(new DecompressionStream("deflate")).getReader();
    const pieces: BlobPart[] = [];
    let size = 0;
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      pieces.push(read.value);
      size += read.value.length;
      // JSON takes at most six bytes for one, and three more for each cell.
      if (size > 7 * MAX_CODE_BYTES) throw new BadLink("too-large");
    }
    const texts = v.parse(Texts, JSON.parse(await new Blob(pieces).text()));
    withinLimits(texts, fragment);
    return texts;
  } catch (error) {
    throw error instanceof BadLink ? error : new BadLink("damaged");
  }
}
