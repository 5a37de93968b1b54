/** The file that "my progress" exports and imports. book/docs/saved-work.md describes it. */

import { fromUint8Array, toUint8Array } from "js-base64";
import * as v from "valibot";
import { t } from "../base/language";
import { type Content, fitsWorkspace, savedFiles, workspaceLimit } from "./files";
import { learnerName, Name } from "./learner";
import { MAX_IMPORT_BYTES, MAX_RECORDS } from "./limits";
import { migrate } from "./migrate";
import { storedEntries } from "./notebooks";
import { Answer, Done, Edit, FilePath, Pass, Place } from "./records";
import { Refusal, readTextFile } from "./text-file";
import { tables } from "./work";

const FORMAT = "petit-agent-progress";
const VERSION = 2;
const MAX_NESTING = 200;

/** An object's entries, each checked. Lists are refused, and "__proto__" is a key like any other. */
function section<Key extends v.GenericSchema<string>, Value extends v.GenericSchema>(
  key: Key,
  value: Value,
) {
  return v.pipe(
    v.custom<object>((input) => input instanceof Object && !Array.isArray(input)),
    v.transform((input) => new Map<string, unknown>(Object.entries(input))),
    v.maxSize(MAX_RECORDS),
    v.map(key, value),
  );
}

const ids = (count: number) =>
  v.pipe(v.string(), v.regex(new RegExp(`^[\\w.-]{1,100}(/[\\w.-]{1,100}){${count - 1}}$`)));

// Not v.base64(): its regular expression overflows the stack on a file of a few megabytes.
const Base64 = v.pipe(
  v.string(),
  v.check((text) => text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text)),
);
const Bytes = v.pipe(
  Base64,
  v.transform((text) => toUint8Array(text)),
);

function nestsWithin(levels: number, value: unknown): boolean {
  if (!(value instanceof Object)) return true;
  return levels > 0 && Object.values(value).every((inner) => nestsWithin(levels - 1, inner));
}

const Document = v.variant("format", [
  v.object({ format: v.literal("text"), content: v.string() }),
  v.object({ format: v.literal("base64"), content: Base64 }),
  v.object({
    format: v.literal("json"),
    content: v.custom<unknown>(
      (content) => content !== undefined && nestsWithin(MAX_NESTING, content),
    ),
  }),
]);

const Archive = v.object({
  name: v.optional(Name),
  edits: section(ids(3), Edit),
  passed: section(ids(1), Pass),
  quizzes: section(ids(2), Answer),
  done: section(ids(1), Done),
  places: section(v.literal("last"), Place),
  files: section(FilePath, v.nullable(Bytes)),
  /** Since version 2. */
  notebooks: v.optional(section(FilePath, Document), {}),
});
export type Archive = v.InferOutput<typeof Archive>;

const byteLength = (text: string) => new Blob([text]).size;

/** All of the work, less what `readArchive` would refuse: that is named in `leftOut`. */
export async function exportArchive(): Promise<{ text: string; leftOut: string[] }> {
  await migrate();
  const leftOut: string[] = [];
  const sections = Object.entries(tables).map(([name, table]) => [
    name,
    Object.fromEntries<unknown>(table.entries()),
  ]);

  const files = new Map<string, Content>();
  const size = ([, content]: [string, Content]) => content?.length ?? 0;
  for (const [path, content] of [...(await savedFiles())].sort((a, b) => size(a) - size(b))) {
    if (v.is(FilePath, path) && fitsWorkspace(files.set(path, content))) continue;
    files.delete(path);
    leftOut.push(`workspace/${path}`);
  }
  const encoded = [...files].map(([path, content]) => [path, content && fromUint8Array(content)]);
  const archive = {
    format: FORMAT,
    version: VERSION,
    name: learnerName().trim() || undefined,
    ...Object.fromEntries(sections),
    files: Object.fromEntries(encoded.sort(([a], [b]) => (String(a) < String(b) ? -1 : 1))),
  };
  const write = (value: object) => `${JSON.stringify(value, null, 1)}\n`;

  const documents = (await storedEntries())
    .filter(({ type }) => type !== "directory")
    .map(({ path, format, content }) => {
      const document = { format, content };
      const isValid = v.is(FilePath, path) && v.is(Document, document);
      const size = isValid ? byteLength(write({ notebooks: { [path]: document } })) : Infinity;
      return { path, document, size };
    });
  const notebooks = new Map<string, object>();
  let room = MAX_IMPORT_BYTES - byteLength(write({ ...archive, notebooks: {} }));
  for (const { path, document, size } of documents.sort((a, b) => a.size - b.size)) {
    room -= size;
    if (room >= 0) notebooks.set(path, document);
    else leftOut.push(path);
  }
  return { text: write({ ...archive, notebooks: Object.fromEntries(notebooks) }), leftOut };
}

function parseJson(text: string, name: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    if (!text.includes(FORMAT)) return {};
    throw new Refusal(t("{name} is damaged: it is cut short, or is not valid JSON.", { name }));
  }
}

/** Read and check a whole file. Throws a Refusal that names the cause. */
export async function readArchive(file: File): Promise<Archive> {
  const { name } = file;
  const { text } = await readTextFile(file, MAX_IMPORT_BYTES);
  const json = parseJson(text, name);
  const damaged = (part: string) =>
    new Refusal(t("{name} is damaged, in this part: {part}.", { name, part: part.slice(0, 200) }));

  if (json.format !== FORMAT) {
    throw new Refusal(t("{name} is not a progress file from this course.", { name }));
  }
  if (Number.isInteger(json.version) && Number(json.version) > VERSION) {
    throw new Refusal(
      t("{name} comes from a newer version of the course than this one.", { name }),
    );
  }
  if (json.version !== 1 && json.version !== VERSION) throw damaged("version");

  const result = v.safeParse(Archive, json, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    if (issue.type !== "max_size") throw damaged(v.getDotPath(issue) ?? "");
    throw new Refusal(
      t("{name} holds more than {count} items of one kind.", { name, count: MAX_RECORDS }),
    );
  }
  if (!fitsWorkspace(result.output.files)) throw new Refusal(workspaceLimit());
  return result.output;
}
