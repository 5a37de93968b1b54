/** Where saved work lives, and what to say when the browser will not keep it. */

import { siteRoot } from "../base/data";
import { t } from "../base/language";
import { storageNameAt } from "../base/storage-name";

export function storageName(name: string): string {
  return storageNameAt(siteRoot, name);
}

const listeners: ((problem: string) => void)[] = [];

export function onStorageProblem(listener: (problem: string) => void): void {
  listeners.push(listener);
}

export function reportStorageProblem(problem: string): void {
  for (const listener of listeners) listener(problem);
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
