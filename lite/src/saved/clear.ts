/** "Clear everything", for shared computers. It reaches every open tab of this copy of the site. */

import { clearFiles } from "./files";
import { clearJupyterLite } from "./notebooks";
import { keysUnder, noteClearing, storageName, wasCleared } from "./storage";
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

/** One step that fails does not spare the others. */
async function allSucceed(steps: (() => unknown)[]): Promise<boolean> {
  const results = await Promise.allSettled(steps.map(async (step) => step()));
  return results.every(({ status }) => status === "fulfilled");
}

const tabSteps = () => [() => clearKeys(() => sessionStorage), ...clearers];

export async function clearEverything(): Promise<boolean> {
  const shared = [() => clearKeys(() => localStorage), noteClearing, clearFiles, clearJupyterLite];
  const isCleared = await allSucceed([...shared, ...tabSteps()]);
  for (const table of Object.values(tables)) table.notify(null);
  otherTabs.postMessage("cleared");
  return isCleared;
}

let isLeaving = false;

// A lesson left open still holds code in its undo history, outputs and Python's variables.
async function startAfresh(): Promise<void> {
  isLeaving = true;
  await allSucceed(tabSteps());
  location.reload();
}

otherTabs.addEventListener("message", startAfresh);
// A page that comes back through the Back button has missed the message.
addEventListener("pageshow", () => wasCleared() && location.reload());
// JupyterLite would offer to stay, for the sake of its unsaved changes.
addEventListener(
  "beforeunload",
  (event) => (isLeaving || wasCleared()) && event.stopImmediatePropagation(),
  {
    capture: true,
  },
);
