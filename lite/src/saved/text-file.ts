import { formatSize, t } from "../base/language";

/** Something that the reader gave cannot be used. The message names the cause, in their language. */
export class Refusal extends Error {}

// A file marked as UTF-8 is named, so that a damaged one is not taken for Windows-1252.
const ENCODINGS = ["windows-1252", "utf-16", "utf-16le", "utf-16be", "utf-8-sig"];

export function decodeText(bytes: Uint8Array, encoding = "utf-8"): string | undefined {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    // UTF-16 and most binary formats hold zero bytes, which UTF-8 lets through.
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Text as Windows saves it. The detector weighs 700 kB, which a file in UTF-8 never costs. */
async function convert(bytes: Uint8Array, name: string): Promise<TextFile> {
  const { detect } = await import("jschardet").catch(() => {
    throw new Refusal(
      t(
        "{name} is not in UTF-8, and the converter could not be downloaded. Check your connection, then reload the page.",
        { name },
      ),
    );
  });
  const found = detect(bytes, { detectEncodings: ENCODINGS }).encoding ?? "";
  // TextDecoder has its own names, and must be told the order of the bytes.
  const label = found === "UTF-16" && bytes[0] === 0xfe ? "utf-16be" : found.replace("16-", "16");
  const text = decodeText(bytes, label);
  if (text !== undefined) return { text, convertedFrom: found };
  throw new Refusal(
    t(
      "{name} is not plain text. If it is a spreadsheet or a document, save it as CSV or as text, in UTF-8.",
      { name },
    ),
  );
}

interface TextFile {
  text: string;
  convertedFrom?: string;
}

/** A picked file as text, without byte order mark, with Unix line ends. */
export async function readTextFile(file: File, limit: number): Promise<TextFile> {
  const { name } = file;
  if (file.size > limit) {
    const sizes = { name, size: formatSize(file.size), limit: formatSize(limit) };
    throw new Refusal(t("{name} is too large: {size}, and the limit is {limit}.", sizes));
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Refusal(t("{name} could not be read. Pick it again.", { name }));
  });
  const bytes = new Uint8Array(buffer);
  const text = decodeText(bytes);
  const read = text === undefined ? await convert(bytes, name) : { text };
  return { ...read, text: read.text.replace(/\r\n?/g, "\n") };
}
