/** "Clear everything", for shared computers. It reaches every open tab of this copy of the site. */

import { promisifyRequest } from "idb-keyval";
import { siteRoot } from "../base/data";
import { clearFiles } from "./files";
import { keysUnder, storageName } from "./storage";
import { tables } from "./work";

const otherTabs = new BroadcastChannel(storageName("cleared"));
const clearers: (() => unknown)[] = [];

/**
 * Have something else cleared too, in each tab. Keys of localStorage and sessionStorage that are
 * named with `storageName` need no such call.
 */
export function alsoClear(clear: () => unknown): void {
  clearers.push(clear);
}

function clearKeys(storage: () => Storage): void {
  for (const key of keysUnder(storage, storageName(""))) storage().removeItem(storageName(key));
}

/** Emptied rather than deleted: deleting would wait for JupyterLite's open tabs to close. */
async function clearJupyterLite(): Promise<void> {
  const name = `JupyterLite Storage - ${siteRoot.pathname}lite/`;
  if (!(await indexedDB.databases()).some((database) => database.name === name)) return;
  const database = await promisifyRequest(indexedDB.open(name));
  const stores = [...database.objectStoreNames];
  if (stores.length > 0) {
    const transaction = database.transaction(stores, "readwrite");
    for (const store of stores) transaction.objectStore(store).clear();
    await promisifyRequest(transaction);
  }
  database.close();
}

/** One step that fails does not spare the others. */
async function allSucceed(steps: (() => unknown)[]): Promise<boolean> {
  const results = await Promise.allSettled(steps.map(async (step) => step()));
  return results.every(({ status }) => status === "fulfilled");
}

const tabSteps = () => [() => clearKeys(() => sessionStorage), ...clearers];

export async function clearEverything(): Promise<boolean> {
  const shared = [() => clearKeys(() => localStorage), clearFiles, clearJupyterLite];
  const isCleared = await allSucceed([...shared, ...tabSteps()]);
  for (const table of Object.values(tables)) table.notify(null);
  otherTabs.postMessage("cleared");
  return isCleared;
}

// A lesson left open still holds code in its undo history, outputs and Python's variables.
otherTabs.addEventListener("message", async () => {
  await allSucceed(tabSteps());
  location.reload();
});
