/** The file that "my progress" exports and imports. book/docs/saved-work.md describes it. */

import { fromUint8Array, toUint8Array } from "js-base64";
import * as v from "valibot";
import { t } from "../base/language";
import { type Content, fitsWorkspace, savedFiles, workspaceLimit } from "./files";
import { learnerName, Name } from "./learner";
import { MAX_IMPORT_BYTES, MAX_RECORDS } from "./limits";
import { Answer, Done, Edit, FilePath, Pass, Place } from "./records";
import { Refusal, readTextFile } from "./text-file";
import { tables } from "./work";

const FORMAT = "petit-agent-progress";
const VERSION = 1;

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
const Bytes = v.pipe(
  v.string(),
  v.check((text) => text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text)),
  v.transform((text) => toUint8Array(text)),
);

const Archive = v.object({
  name: v.optional(Name),
  edits: section(ids(3), Edit),
  passed: section(ids(1), Pass),
  quizzes: section(ids(2), Answer),
  done: section(ids(1), Done),
  places: section(v.literal("last"), Place),
  files: section(FilePath, v.nullable(Bytes)),
});
export type Archive = v.InferOutput<typeof Archive>;

export async function exportArchive(): Promise<string> {
  const encode = (content: Content) => content && fromUint8Array(content);
  const files = [...(await savedFiles())].map(([path, content]) => [path, encode(content)]);
  const sections = Object.entries(tables).map(([name, table]) => [
    name,
    Object.fromEntries<unknown>(table.entries()),
  ]);
  const archive = {
    format: FORMAT,
    version: VERSION,
    name: learnerName().trim() || undefined,
    ...Object.fromEntries(sections),
    files: Object.fromEntries(files),
  };
  return `${JSON.stringify(archive, null, 1)}\n`;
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
  if (json.version !== VERSION) throw damaged("version");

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
