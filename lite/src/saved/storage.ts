/** Where saved work lives, and what to say when the browser will not keep it. */

import { siteRoot } from "../base/data";
import { t } from "../base/language";
import { storageNameAt } from "../base/storage-name";

export function storageName(name: string): string {
  return storageNameAt(siteRoot, name);
}

type Listener = (problem: string, about: "storage" | "file") => void;
const listeners: Listener[] = [];

export function onStorageProblem(listener: Listener): void {
  listeners.push(listener);
}

export function reportStorageProblem(problem: string): void {
  for (const listener of listeners) listener(problem, "storage");
}

/** Storage works, but one file did not go where it was meant to. */
export function reportFileProblem(problem: string): void {
  for (const listener of listeners) listener(problem, "file");
}

const CLEARED = storageName("cleared");

/** When "Clear everything" was last used, or 0. */
export function lastClearing(): number {
  try {
    return Number(localStorage.getItem(CLEARED));
  } catch {
    return 0;
  }
}

let knownClearing = lastClearing();

/** Whether this page holds work that another tab has cleared. It must then store nothing. */
export function wasCleared(): boolean {
  return lastClearing() > knownClearing;
}

export function noteClearing(): void {
  knownClearing = Math.max(Date.now(), knownClearing + 1);
  localStorage.setItem(CLEARED, String(knownClearing));
}

export function describeFailure(error: unknown): string {
  return error instanceof DOMException && error.name === "QuotaExceededError"
    ? t("This browser's storage is full, so your work is not being saved.")
    : t("This browser blocks storage for this site, so your work is not being saved.");
}

/** The keys that start with `prefix`, without it. Blocked storage has none. */
export function keysUnder(storage: () => Storage, prefix: string): string[] {
  try {
    return Object.keys(storage())
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}
