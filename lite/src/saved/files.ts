/** The reader's changes to the workspace, in IndexedDB. The lesson's own sample files are not stored. */

import { createStore, entries, promisifyRequest } from "idb-keyval";
import { is } from "valibot";
import { formatSize, t } from "../base/language";
import { MAX_FILES, MAX_WORKSPACE_BYTES } from "./limits";
import { FilePath } from "./records";
import {
  describeFailure,
  reportFileProblem,
  reportStorageProblem,
  storageName,
  wasCleared,
} from "./storage";

/** A file's bytes, or null for a sample file that the reader removed. */
export type Content = Uint8Array | null;
/** `undefined` forgets a path: a sample file is then as published, any other is gone. */
export type Changes = Map<string, Content | undefined>;

const store = createStore(storageName("workspace"), "files");
const otherTabs = new BroadcastChannel(storageName("workspace"));
const listeners: ((paths: string[]) => void)[] = [];
/** What could not be stored. It survives Stop, but not a reload. */
const unsaved: Changes = new Map();
/** What the writer of each unsaved change believed was stored. */
const bases: Changes = new Map();
let writing = Promise.resolve();
let isWriteWaiting = false;

otherTabs.addEventListener("message", ({ data }) => notifyFiles(data));

export function notifyFiles(paths: string[]): void {
  for (const listener of listeners) listener(paths);
}

export function onFilesChange(listener: (paths: string[]) => void): void {
  listeners.push(listener);
}

export function withChanges(files: Map<string, Content>, changes: Changes): Map<string, Content> {
  const result = new Map(files);
  for (const [path, content] of changes) {
    if (content === undefined) result.delete(path);
    else result.set(path, content);
  }
  return result;
}

async function storedFiles(): Promise<Map<string, Content>> {
  try {
    return new Map(await entries<string, Content>(store));
  } catch {
    return new Map();
  }
}

export async function savedFiles(): Promise<Map<string, Content>> {
  await writing;
  return withChanges(await storedFiles(), unsaved);
}

export function fitsWorkspace(files: Map<string, Content>): boolean {
  const bytes = [...files.values()].reduce((sum, content) => sum + (content?.length ?? 0), 0);
  return files.size <= MAX_FILES && bytes <= MAX_WORKSPACE_BYTES;
}

export function workspaceLimit(): string {
  const limits = { count: MAX_FILES, size: formatSize(MAX_WORKSPACE_BYTES) };
  return t("The saved workspace holds at most {count} files and {size}.", limits);
}

export function reportTooLarge(paths: string[]): void {
  const name = paths.slice(0, 5).join(", ") + (paths.length > 5 ? "…" : "");
  const text =
    paths.length > 1
      ? t("These are not saved: {name}.", { name })
      : t("{name} is not saved.", { name });
  reportFileProblem(`${text} ${workspaceLimit()}`);
}

export function describeCopy(name: string, copy: string): string {
  return t("{name} was changed in two places. The other version is kept as {copy}.", {
    name,
    copy,
  });
}

/** Where a second version of a file goes: "notes (2).txt", unless that holds something else. */
export function placeBeside(path: string, bytes: Uint8Array, files: Map<string, Content>): string {
  for (let number = 2; ; number++) {
    const place = path.replace(/(?<=[^/])(\.[^./]*)?$/, ` (${number})$1`);
    if (sameBytes(files.get(place) ?? bytes, bytes)) return place;
  }
}

/** `decide` sees what is stored, and no other tab can write until its changes are made. */
async function transact(decide: (stored: Map<string, Content>) => Changes): Promise<void> {
  if (wasCleared()) return;
  const changes = await store("readwrite", async (files) => {
    const [paths, contents] = await Promise.all([
      promisifyRequest(files.getAllKeys()),
      promisifyRequest<Content[]>(files.getAll()),
    ]);
    const changes = decide(new Map(paths.map((path, at) => [String(path), contents[at] ?? null])));
    for (const [path, content] of changes) {
      if (content === undefined) files.delete(path);
      else files.put(content, path);
    }
    await promisifyRequest(files.transaction);
    return changes;
  });
  for (const [path, content] of changes) {
    if (unsaved.get(path) === content) {
      unsaved.delete(path);
      bases.delete(path);
    } else if (bases.has(path)) bases.set(path, content);
  }
  if (changes.size > 0) otherTabs.postMessage([...changes.keys()]);
}

/** Store all of the changes or none. A refusal is thrown. */
export async function storeFiles(changes: Changes): Promise<void> {
  if (changes.size > 0) await transact(() => changes);
}

async function storeUnsaved(): Promise<void> {
  isWriteWaiting = false;
  const refused: string[] = [];
  const copies = new Map<string, string>();
  await transact((stored) => {
    const accepted: Changes = new Map();
    let files = stored;
    // Removals and small files first, so that one huge file costs only itself.
    const size = (content: Content | undefined) => content?.length ?? 0;
    for (const [path, content] of [...unsaved].sort(([, a], [, b]) => size(a) - size(b))) {
      const changes: Changes = new Map([[path, content]]);
      const other = files.get(path);
      const isKnown = (each: Content | undefined) => sameBytes(each ?? null, other ?? null);
      const isClash = other && bases.has(path) && ![bases.get(path), content].some(isKnown);
      const copy = isClash && placeBeside(path, other, files);
      if (copy) changes.set(copy, other);
      // Past the first refusal all are larger, and a flood of files must not freeze the page.
      const next = refused.length === 0 && withChanges(files, changes);
      if (!next || !fitsWorkspace(next)) refused.push(path);
      else if (content && !is(FilePath, path)) {
        reportFileProblem(t("{name} needs a simpler name.", { name: path }));
      } else {
        files = next;
        for (const change of changes) accepted.set(...change);
        if (copy) copies.set(path, copy);
      }
    }
    return accepted;
  });
  for (const [path, copy] of copies) reportFileProblem(describeCopy(path, copy));
  if (copies.size > 0) notifyFiles([...copies.values()]);
  if (refused.length > 0) reportTooLarge(refused);
}

/**
 * Keep changes. A burst of them is stored in one transaction. Where `before` is not what is
 * stored, someone else wrote in between, and their version is kept beside the new one.
 */
export function keepFiles(changes: Changes, before?: Changes): void {
  for (const [path, content] of changes) {
    if (!before) bases.delete(path);
    else if (!unsaved.has(path)) bases.set(path, before.get(path));
    unsaved.set(path, content);
  }
  if (isWriteWaiting) return;
  isWriteWaiting = true;
  writing = writing
    .then(storeUnsaved)
    .catch((error) => reportStorageProblem(describeFailure(error)));
}

/** Keep changes made from the page, which Python has yet to hear of. */
export async function changeFiles(changes: Changes): Promise<void> {
  keepFiles(changes);
  notifyFiles([...changes.keys()]);
  await filesWritten();
}

export function filesWritten(): Promise<void> {
  return writing;
}

export async function clearFiles(): Promise<void> {
  unsaved.clear();
  bases.clear();
  await storeFiles(new Map([...(await savedFiles()).keys()].map((path) => [path, undefined])));
}

export function sameBytes(a: Content, b: Content): boolean {
  if (!a || !b) return a === b;
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}
