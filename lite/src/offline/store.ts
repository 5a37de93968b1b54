/**
 * The saved files, in the service worker. Each is checked against this version's list and stored
 * under its content's hash, so two versions can share the cache and never each other's files.
 */

import { storageNameAt } from "../base/storage-name";
import { snapshotCache } from "../kernel/worker/snapshot";
import type { Contents, Group, Status } from "./protocol";

declare const self: ServiceWorkerGlobalScope & { contents: Contents };

export const root = self.registration.scope;
const CACHE = storageNameAt(root, "offline");
// Ours, then JupyterLite's.
const HASH_IN_NAME = /-(?:[0-9a-f]{10,}|[A-Z2-7]{8})(?=[./])|\.[0-9a-f]{7,}(?=\.js$)/;
const GROUPS: Group[] = ["page", "python", "course"];
const OLDER_TABS = `${root}?older-tabs`;
const PARALLEL_DOWNLOADS = 4;

const files = new Map(Object.entries(self.contents.files));

export const isListed = (path: string) => files.has(path);
export const neverChanges = (path: string) => HASH_IN_NAME.test(path);

const keyOf = (path: string) =>
  neverChanges(path) ? root + path : `${root}${path}?${files.get(path)?.hash}`;
const markOf = (group: Group) => `${root}?${group}`;
const pathsOf = (group: Group) => self.contents.groups[group];
const sizeOf = (path: string) => files.get(path)?.size ?? 0;

/** The file that a static host would serve at this address, under the site's root. */
export function pathOf(address: string): string {
  const path = new URL(address).pathname.slice(new URL(root).pathname.length);
  return [`${path}index.html`, `${path}.html`].find(isListed) ?? path;
}

export function saved(path: string): Promise<Response | undefined> {
  return caches.match(keyOf(path), { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
}

export async function isThisVersion(path: string, response: Response): Promise<boolean> {
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  const hash = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0"));
  return isListed(path) && hash.join("").startsWith(files.get(path)?.hash ?? "");
}

/** False, and nothing is stored, if the response is another version's or an error page. */
export async function save(path: string, response: Response): Promise<boolean> {
  if (!(await isThisVersion(path, response))) return false;
  // A browser refuses to show a page from a response that was redirected.
  const plain = response.redirected ? new Response(response.body, response) : response;
  await (await caches.open(CACHE)).put(keyOf(path), plain);
  return true;
}

async function download(path: string): Promise<void> {
  // What the page has just loaded comes from the HTTP cache, with no request.
  for (const cache of ["force-cache", "reload"] as const) {
    if (await save(path, await fetch(root + path, { cache, priority: "low" }))) return;
  }
  throw new Error(`The host no longer has this version of ${path}`);
}

async function savedKeys(): Promise<Set<string>> {
  const requests = await (await caches.open(CACHE)).keys();
  return new Set(requests.map(({ url }) => url));
}

/** Groups come first, so that no page is saved without what it needs. */
export async function keep(groups: Group[], paths: string[]): Promise<void> {
  const keys = await savedKeys();
  for (const batch of [groups.flatMap(pathsOf), paths.filter(isListed)]) {
    const queue = batch.filter((path) => !keys.has(keyOf(path))).values();
    const lanes = Array.from({ length: PARALLEL_DOWNLOADS }, async () => {
      for (const path of queue) {
        await download(path);
        keys.add(keyOf(path));
      }
    });
    await Promise.all(lanes);
  }
  const cache = await caches.open(CACHE);
  for (const group of groups) await cache.put(markOf(group), new Response());
}

export async function status(): Promise<Status> {
  const keys = await savedKeys();
  return {
    size: pathsOf("course").reduce((total, path) => total + sizeOf(path), 0),
    missing: pathsOf("course")
      .filter((path) => !keys.has(keyOf(path)))
      .map((path) => ({ address: root + path, size: sizeOf(path) })),
  };
}

export async function removeAll(): Promise<void> {
  await Promise.all([caches.delete(CACHE), caches.delete(snapshotCache(root))]);
}

/** Before this version takes over: fetch its own copy of all that earlier versions had saved. */
export async function catchUp(): Promise<void> {
  const keys = await savedKeys();
  const nameOf = (path: string) => path.replace(HASH_IN_NAME, "");
  const names = new Set([...keys].map((key) => nameOf(pathOf(key))));
  await keep(
    GROUPS.filter((group) => keys.has(markOf(group))),
    [...files.keys()].filter((path) => names.has(nameOf(path))),
  );
}

async function openTabs(): Promise<string[]> {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  return tabs.filter(({ url }) => url.startsWith(root)).map(({ id }) => id);
}

/** A tab from before the update still needs its own version's Python, after a Stop for example. */
export async function noteOlderTabs(): Promise<void> {
  await (await caches.open(CACHE)).put(OLDER_TABS, Response.json(await openTabs()));
}

export async function dropOlderVersions(): Promise<void> {
  const cache = await caches.open(CACHE);
  const olderTabs: string[] | undefined = await (await cache.match(OLDER_TABS))?.json();
  if (!olderTabs || (await openTabs()).some((tab) => olderTabs.includes(tab))) return;
  const keys = await savedKeys();
  // The files of a newer version that is on its way would look just as foreign.
  if (self.registration.installing || self.registration.waiting) return;
  const current = new Set([...[...files.keys()].map(keyOf), ...GROUPS.map(markOf)]);
  await Promise.all([...keys].filter((key) => !current.has(key)).map((key) => cache.delete(key)));
}
