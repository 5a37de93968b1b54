/** Brings into the one store what JupyterLite holds apart: version 1's work, or an upload. */

import { fromUint8Array } from "js-base64";
import * as v from "valibot";
import { pageData, siteRoot } from "../base/data";
import {
  type Changes,
  fitsWorkspace,
  notifyFiles,
  placeBeside,
  sameBytes,
  savedFiles,
  storeFiles,
} from "./files";
import { adopt, fingerprint, type Notebook, type Origins, originsOf } from "./lesson-notebook";
import { bytesOf, type Entry, entryAt, foldersOf, storedEntries, storeEntries } from "./notebooks";
import { NotebookShape } from "./records";
import { wasCleared } from "./storage";
import { copies, passed, recordPass } from "./work";

/** Where JupyterLite shows the workspace: beside each language's lessons, and at the top. */
export const IN_WORKSPACE = /^((?:[a-z]{2}\/)?workspace)(?:\/(.+))?$/s;
const ANSWER = /^(?:[a-z]{2}\/)?my-answers\/([\w-]{1,100})\.py$/;

const lessons = new Map<string, Promise<Notebook | undefined>>();

export function isLessonPath(path: string): boolean {
  const name = /^[a-z]{2}\/(.+)\.ipynb$/.exec(path)?.[1];
  return pageData.lessons.some(({ slug }) => slug === name);
}

/** Undefined for any other path, and while the lesson cannot be fetched. */
export async function publishedAt(path: string): Promise<Notebook | undefined> {
  if (!isLessonPath(path)) return undefined;
  const lesson =
    lessons.get(path) ??
    fetch(new URL(`lite/files/${path}`, siteRoot), { cache: "no-cache" })
      .then((response) => (response.ok ? response.json() : Promise.reject()))
      .catch(() => void lessons.delete(path));
  lessons.set(path, lesson);
  return lesson;
}

/** The notebook that an entry holds, if it was made from this lesson. */
export function copyOf(lesson: Notebook, entry: Entry): Notebook | undefined {
  try {
    const isParsed = entry.format === "json";
    const content = isParsed ? entry.content : JSON.parse(new TextDecoder().decode(bytesOf(entry)));
    const notebook = v.parse(NotebookShape, content) as Notebook;
    const ids = new Set(notebook.cells.map(({ id }) => id));
    const isSameLesson = notebook.metadata.petit_agent?.slug === lesson.metadata.petit_agent?.slug;
    const hasIds = ids.size === notebook.cells.length && [...ids].every(Boolean);
    return isSameLesson && hasIds ? notebook : undefined;
  } catch {
    return undefined;
  }
}

/** Fingerprints of the cells and samples that version 1 published, to tell them from changes. */
async function version1(): Promise<{ cells: Record<string, Origins>; samples: string[] }> {
  return (await import("./version-1.json")).default;
}

/** Code that came later than version 1 came from a file, perhaps someone else's. */
const heldIn = (entry: Entry) => ("shared" in entry ? "imported" : undefined);

/** The entry of a lesson's notebook once its edits are shared, or undefined if it has none to give. */
export async function shareEdits(entry: Entry): Promise<Entry | undefined> {
  if (entry.shared === entry.last_modified) return undefined;
  const lesson = await publishedAt(entry.path);
  const stored = lesson && copyOf(lesson, entry);
  if (!stored) return undefined;
  const { cells, revision = "" } = stored.metadata.petit_agent ?? {};
  const origins = cells ?? (await version1()).cells[revision] ?? originsOf(lesson);
  const { notebook, hasCopies } = adopt(stored, lesson, origins, heldIn(entry));
  if (hasCopies) copies.set(entry.path, { kind: "cells" });
  return { ...entry, format: "json", content: notebook, shared: entry.last_modified };
}

async function shareFiles(entries: Entry[], moves: Map<string, Entry | undefined>): Promise<void> {
  const { samples } = await version1();
  const files = await savedFiles();
  const changes: Changes = new Map();
  const notes: Parameters<typeof copies.set>[] = [];
  for (const entry of entries) {
    moves.set(entry.path, undefined);
    const name = IN_WORKSPACE.exec(entry.path)?.[2];
    if (!name || entry.type === "directory") continue;
    const bytes = bytesOf(entry);
    if (samples.includes(fingerprint(name + fromUint8Array(bytes)))) continue;
    const present = files.get(name);
    const path = present && !sameBytes(present, bytes) ? placeBeside(name, bytes, files) : name;
    if (fitsWorkspace(new Map(files).set(path, bytes))) {
      files.set(path, bytes);
      changes.set(path, bytes);
      if (path !== name) notes.push([path, { kind: "file", name }]);
    } else {
      const aside = `old-workspace/${entry.path}`;
      for (const folder of foldersOf(aside)) moves.set(folder, entryAt(folder));
      moves.set(aside, { ...entry, path: aside });
      notes.push([aside, { kind: "too-large", name }]);
    }
  }
  await storeFiles(changes);
  notifyFiles([...changes.keys()]);
  for (const note of notes) copies.set(...note);
}

/** An answer that differs from the page's stays where it is, as a file of the reader's. */
function shareAnswer(exercise: string, entry: Entry): boolean {
  const code = new TextDecoder().decode(bytesOf(entry)).replace(/\n$/, "");
  const held = heldIn(entry);
  if (!passed.get(exercise)) recordPass(exercise, { code, ...(held && { held }) });
  return passed.isStored(exercise) && passed.get(exercise)?.code.trimEnd() === code.trimEnd();
}

/** Nothing leaves JupyterLite until the store has it, so this may fail or run twice at any point. */
async function shareAll(): Promise<void> {
  const entries = await storedEntries(
    (path) => isLessonPath(path) || IN_WORKSPACE.test(path) || ANSWER.test(path),
  );
  const moves = new Map<string, Entry | undefined>();
  const files = entries.filter(({ path }) => IN_WORKSPACE.test(path));
  if (files.length > 0) await shareFiles(files, moves);
  const shared = await Promise.all(entries.map(shareEdits));
  for (const entry of entries) {
    const exercise = ANSWER.exec(entry.path)?.[1];
    if (exercise && shareAnswer(exercise, entry)) moves.set(entry.path, undefined);
  }
  for (const entry of shared) if (entry) moves.set(entry.path, entry);
  if (moves.size === 0) return;
  // What another tab has saved meanwhile is newer.
  const dates = new Map(entries.map(({ path, last_modified }) => [path, last_modified]));
  for (const { path, last_modified } of await storedEntries((path) => dates.has(path))) {
    if (dates.get(path) !== last_modified) moves.delete(path);
  }
  if (!wasCleared()) await storeEntries(moves);
}

/** After a failure, the next page tries again. */
export function migrate(): Promise<void> {
  return shareAll().catch(console.warn);
}
