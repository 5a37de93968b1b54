/** Bringing an imported file into present work: all of it or none, and never over it unasked. */

import { is } from "valibot";
import type { Archive } from "./archive";
import {
  type Changes,
  fitsWorkspace,
  sameBytes,
  savedFiles,
  storeFiles,
  withChanges,
  workspaceLimit,
} from "./files";
import { type Notebook, sourceOf } from "./lesson-notebook";
import { migrate } from "./migrate";
import { bytesOf, type Entry, entryAt, foldersOf, storedEntries, storeEntries } from "./notebooks";
import { type Document, NotebookShape } from "./records";
import { describeFailure } from "./storage";
import type { Table } from "./table";
import { Refusal } from "./text-file";
import { done, edits, lessonFinishedBy, passed, places, quizzes, tables } from "./work";

export interface Outcome {
  added: number;
  /** What the file and this browser both hold, differently. */
  conflicts: string[];
}

function notebookIn(document: Document): Notebook | undefined {
  return is(NotebookShape, document.content) ? (document.content as Notebook) : undefined;
}

/** Two runs of the same notebook are the same work. */
function gist(document: Document): Uint8Array {
  const cells = notebookIn(document)?.cells.map(sourceOf);
  return bytesOf(cells ? { format: "json", content: cells } : document);
}

/** A notebook may say that it is trusted, and Jupyter would then run the scripts in its outputs. */
function imported(path: string, document: Document): Entry {
  let { format, content } = document;
  try {
    if (path.endsWith(".ipynb")) {
      const text = new TextDecoder().decode(bytesOf(document));
      content = JSON.parse(text, (key, value) => (key === "trusted" ? undefined : value));
      format = "json";
    }
  } catch {
    // Jupyter cannot open it either.
  }
  const entry = { ...entryAt(path, { format, content }), size: bytesOf(document).length };
  // A lesson's edits come in their own section, unless this notebook never gave them up.
  const isShared = notebookIn(entry)?.metadata.petit_agent?.cells;
  return { ...entry, shared: isShared ? entry.last_modified : "" };
}

/** With `replace`, the file wins each conflict; without, present work does. */
export async function merge(archive: Archive, replace: boolean): Promise<Outcome> {
  await migrate();
  const outcome: Outcome = { added: 0, conflicts: [] };
  const undo: (() => unknown)[] = [];

  function isTaken(name: string, isPresent: boolean, differs: boolean): boolean {
    if (isPresent && !differs) return false;
    if (isPresent && !replace) {
      outcome.conflicts.push(name);
      return false;
    }
    outcome.added += 1;
    return true;
  }

  function mergeTable<Value>(
    table: Table<Value>,
    records: Map<string, Value>,
    code?: (value: Value) => string,
    isKept = (_present: Value, _value: Value) => true,
  ) {
    for (const [key, value] of records) {
      const present = table.get(key);
      const differs = present !== undefined && code?.(present) !== code?.(value);
      if (!isTaken(key, present !== undefined && isKept(present, value), differs)) continue;
      table.write(key, code ? { ...value, held: "imported" } : value);
      undo.unshift(() => table.write(key, present));
    }
  }

  const presentFiles = await savedFiles();
  const files: Changes = new Map();
  for (const [path, content] of archive.files) {
    const present = presentFiles.get(path);
    const differs = !sameBytes(present ?? null, content);
    if (isTaken(path, present !== undefined, differs)) files.set(path, content);
  }
  if (!fitsWorkspace(withChanges(presentFiles, files))) throw new Refusal(workspaceLimit());

  const presentEntries = new Map((await storedEntries()).map((entry) => [entry.path, entry]));
  const entries = new Map<string, Entry>();
  for (const [path, document] of archive.notebooks) {
    const [present, entry] = [presentEntries.get(path), imported(path, document)];
    const differs = present !== undefined && !sameBytes(gist(present), gist(entry));
    if (!isTaken(path, present !== undefined, differs)) continue;
    for (const folder of foldersOf(path)) {
      if (!presentEntries.has(folder)) entries.set(folder, entryAt(folder));
    }
    entries.set(path, entry);
  }

  const firstPasses = [...archive.passed.keys()].filter((exercise) => !passed.get(exercise));
  try {
    mergeTable(edits, archive.edits, (edit) => edit.text);
    mergeTable(passed, archive.passed, (pass) => pass.code);
    mergeTable(quizzes, archive.quizzes, undefined, (mine, theirs) => mine.right || !theirs.right);
    // A lesson may have been passed half here and half there.
    const finished = firstPasses.flatMap((exercise) => lessonFinishedBy(exercise) ?? []);
    mergeTable(done, new Map([...archive.done, ...finished.map((slug) => [slug, true] as const)]));
    mergeTable(places, archive.places);
    await storeEntries(entries);
    undo.unshift(() =>
      storeEntries(new Map([...entries.keys()].map((path) => [path, presentEntries.get(path)]))),
    );
    await storeFiles(files);
  } catch (error) {
    for (const restore of undo) await restore();
    throw new Refusal(describeFailure(error));
  }
  for (const table of Object.values(tables)) table.notify(null);
  return outcome;
}
