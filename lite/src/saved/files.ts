/** The reader's changes to the workspace, in IndexedDB. The lesson's own sample files are not stored. */

import { createStore, entries, promisifyRequest } from "idb-keyval";
import { formatSize, t } from "../base/language";
import { MAX_FILES, MAX_WORKSPACE_BYTES } from "./limits";
import { describeFailure, reportStorageProblem, storageName } from "./storage";

/** A file's bytes, or null for a sample file that the reader removed. */
export type Content = Uint8Array | null;
/** `undefined` forgets a path: a sample file is then as published, any other is gone. */
export type Changes = Map<string, Content | undefined>;

const store = createStore(storageName("workspace"), "files");
const otherTabs = new BroadcastChannel(storageName("workspace"));
const listeners: ((paths: string[]) => void)[] = [];
/** What could not be stored. It survives Stop, but not a reload. */
const unsaved: Changes = new Map();
let writing = Promise.resolve();
let isWriteWaiting = false;

otherTabs.addEventListener("message", ({ data }) => notify(data));

function notify(paths: string[]): void {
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

/** Store all of the changes or none. A refusal is thrown. */
export async function storeFiles(changes: Changes): Promise<void> {
  if (changes.size === 0) return;
  await store("readwrite", (files) => {
    for (const [path, content] of changes) {
      if (content === undefined) files.delete(path);
      else files.put(content, path);
    }
    return promisifyRequest(files.transaction);
  });
  for (const [path, content] of changes) {
    if (unsaved.get(path) === content) unsaved.delete(path);
  }
  otherTabs.postMessage([...changes.keys()]);
}

async function storeUnsaved(): Promise<void> {
  isWriteWaiting = false;
  const accepted: Changes = new Map();
  let files = await storedFiles();
  // Removals and small files first, so that one huge file costs only itself.
  const size = (content: Content | undefined) => content?.length ?? 0;
  for (const [path, content] of [...unsaved].sort(([, a], [, b]) => size(a) - size(b))) {
    const next = withChanges(files, new Map([[path, content]]));
    if (!fitsWorkspace(next)) {
      reportStorageProblem(`${t("{name} is not saved.", { name: path })} ${workspaceLimit()}`);
      break;
    }
    files = next;
    accepted.set(path, content);
  }
  await storeFiles(accepted).catch((error) => reportStorageProblem(describeFailure(error)));
}

/** Keep changes that Python made. A burst of them is stored in one transaction. */
export function keepFiles(changes: Changes): void {
  for (const [path, content] of changes) unsaved.set(path, content);
  if (!isWriteWaiting) writing = writing.then(storeUnsaved);
  isWriteWaiting = true;
}

/** Keep changes made from the page, which Python has yet to hear of. */
export async function changeFiles(changes: Changes): Promise<void> {
  keepFiles(changes);
  notify([...changes.keys()]);
  await filesWritten();
}

export function filesWritten(): Promise<void> {
  return writing;
}

export async function clearFiles(): Promise<void> {
  unsaved.clear();
  await storeFiles(new Map([...(await savedFiles()).keys()].map((path) => [path, undefined])));
}

export function sameBytes(a: Content, b: Content): boolean {
  if (!a || !b) return a === b;
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}
