/** JupyterLite's own database, which holds the reader's notebooks and whatever lies beside them. */

import { promisifyRequest } from "idb-keyval";
import { fromUint8Array, toUint8Array } from "js-base64";
import { siteRoot } from "../base/data";
import type { Document } from "./records";

const DATABASE = `JupyterLite Storage - ${siteRoot.pathname}lite/`;
const FILES = "files";

/** A file or a folder, as JupyterLite stores it. */
export interface Entry extends Document {
  name: string;
  path: string;
  type: "notebook" | "file" | "directory";
  mimetype: string;
  size: number;
  created: string;
  last_modified: string;
  writable: boolean;
  /** Equal to `last_modified` when it holds no edit that the lesson's page lacks. Version 1 has none. */
  shared?: string;
}

export function entryAt(path: string, document?: Document, date = new Date().toISOString()): Entry {
  const type = !document ? "directory" : path.endsWith(".ipynb") ? "notebook" : "file";
  return {
    ...(document ?? { format: "json", content: null }),
    ...{ name: path.slice(path.lastIndexOf("/") + 1), path, type, mimetype: "", size: 0 },
    ...{ created: date, last_modified: date, writable: true },
  };
}

export function asDocument(bytes: Uint8Array): Document {
  return { format: "base64", content: fromUint8Array(bytes) };
}

export function bytesOf({ format, content }: Document): Uint8Array {
  if (format === "base64") return toUint8Array(String(content));
  return new TextEncoder().encode(typeof content === "string" ? content : JSON.stringify(content));
}

/** The folders that lead to a path, from the top. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

async function exists(): Promise<boolean> {
  const databases = await indexedDB.databases();
  return databases.some(({ name }) => name === DATABASE);
}

/** Closed after each use: JupyterLite adds its stores by upgrades, which an open one would block. */
async function using<Result>(work: (database: IDBDatabase) => Promise<Result>): Promise<Result> {
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
  const database = await promisifyRequest(opening);
  return work(database).finally(() => database.close());
}

/** False where storage is blocked. */
export function hasJupyterLite(): Promise<boolean> {
  return exists().catch(() => false);
}

export async function storedEntries(isWanted = (_path: string) => true): Promise<Entry[]> {
  if (!(await hasJupyterLite())) return [];
  return using(async (database) => {
    if (!database.objectStoreNames.contains(FILES)) return [];
    const files = database.transaction(FILES).objectStore(FILES);
    const paths = (await promisifyRequest(files.getAllKeys())).map(String).filter(isWanted);
    return Promise.all(paths.map((path) => promisifyRequest<Entry>(files.get(path))));
  });
}

/** Store all of the entries or none. `undefined` removes one. A refusal is thrown. */
export async function storeEntries(entries: Map<string, Entry | undefined>): Promise<void> {
  if (entries.size === 0) return;
  await using(async (database) => {
    const files = database.transaction(FILES, "readwrite").objectStore(FILES);
    for (const [path, entry] of entries) {
      if (entry) files.put(entry, path);
      else files.delete(path);
    }
    await promisifyRequest(files.transaction);
  });
}

/** Emptied rather than deleted: deleting would wait for JupyterLite's open tabs to close. */
export async function clearJupyterLite(): Promise<void> {
  if (!(await exists())) return;
  await using(async (database) => {
    const stores = [...database.objectStoreNames];
    if (stores.length === 0) return;
    const transaction = database.transaction(stores, "readwrite");
    for (const store of stores) transaction.objectStore(store).clear();
    await promisifyRequest(transaction);
  });
}
