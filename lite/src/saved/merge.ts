/** Bringing an imported file into present work: all of it or none, and never over it unasked. */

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
import { describeFailure } from "./storage";
import type { Table } from "./table";
import { Refusal } from "./text-file";
import { done, edits, passed, places, quizzes, tables } from "./work";

export interface Outcome {
  added: number;
  /** What the file and this browser both hold, differently. */
  conflicts: string[];
}

/** With `replace`, the file wins each conflict; without, present work does. */
export async function merge(archive: Archive, replace: boolean): Promise<Outcome> {
  const outcome: Outcome = { added: 0, conflicts: [] };
  const undo: (() => void)[] = [];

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
  ) {
    for (const [key, value] of records) {
      const present = table.get(key);
      const differs = present !== undefined && code?.(present) !== code?.(value);
      if (!isTaken(key, present !== undefined, differs)) continue;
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

  try {
    mergeTable(edits, archive.edits, (edit) => edit.text);
    mergeTable(passed, archive.passed, (pass) => pass.code);
    mergeTable(quizzes, archive.quizzes);
    mergeTable(done, archive.done);
    mergeTable(places, archive.places);
    await storeFiles(files);
  } catch (error) {
    for (const restore of undo) restore();
    throw new Refusal(describeFailure(error));
  }
  for (const table of Object.values(tables)) table.notify(null);
  return outcome;
}
