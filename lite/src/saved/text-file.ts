import { formatSize, t } from "../base/language";

/** Something that the reader gave cannot be used. The message names the cause, in their language. */
export class Refusal extends Error {}

export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    // UTF-16 and most binary formats hold zero bytes, which UTF-8 lets through.
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** A picked file as text, without byte order mark, with Unix line ends. */
export async function readTextFile(file: File, limit: number): Promise<string> {
  const { name } = file;
  if (file.size > limit) {
    const sizes = { name, size: formatSize(file.size), limit: formatSize(limit) };
    throw new Refusal(t("{name} is too large: {size}, and the limit is {limit}.", sizes));
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Refusal(t("{name} could not be read. Pick it again.", { name }));
  });
  const text = decodeText(new Uint8Array(buffer));
  if (text === undefined) {
    throw new Refusal(
      t("{name} is not plain text in UTF-8. If it is text, save it again as UTF-8.", { name }),
    );
  }
  return text.replace(/\r\n?/g, "\n");
}
