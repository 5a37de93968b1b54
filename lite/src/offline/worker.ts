/** The service worker's offline half: hashed files from the cache first, others from the host. */

import { isolated, needsIsolation } from "./isolation";
import type { Answer, Question } from "./protocol";
import * as store from "./store";

declare const self: ServiceWorkerGlobalScope;

// On a network that is up but silent, a saved page is shown after this long.
const PATIENCE_MILLISECONDS = 4000;
const IS_CODE = /\.(m?js|wasm)$/;
const NOT_SAVED_PAGE = "not-saved.html";

export function serveOffline(): void {
  // A failed download fails the install: the older version then stays whole, and the browser tries
  // again at the next page. Full or blocked storage must not hold an update back.
  self.addEventListener("install", (event) => event.waitUntil(orNoStorage(store.catchUp())));
  self.addEventListener("activate", (event) => {
    event.waitUntil(self.registration.navigationPreload?.enable());
    event.waitUntil(orNoStorage(store.noteOlderTabs()));
  });
  self.addEventListener("message", (event) => {
    const [port] = event.ports;
    if (port) event.waitUntil(answer(event.data).then((reply) => port.postMessage(reply)));
  });
  self.addEventListener("fetch", (event) => {
    const { request } = event;
    const { method, url, headers } = request;
    if (method !== "GET" || !url.startsWith(store.root) || headers.has("range")) return;
    const response = respond(event, store.pathOf(url));
    if (needsIsolation(request)) event.respondWith((response ?? fetch(request)).then(isolated));
    else if (response) event.respondWith(response);
  });
}

function respond(event: FetchEvent, path: string): Promise<Response> | undefined {
  if (event.request.mode === "navigate") return page(event, path);
  if (store.neverChanges(path)) return cacheFirst(event, path);
  return store.isListed(path) ? orSaved(path, fetchAndSave(event, path)) : undefined;
}

const isStorageError = (error: unknown) =>
  error instanceof DOMException && ["QuotaExceededError", "SecurityError"].includes(error.name);

function orNoStorage(work: Promise<void>): Promise<void> {
  return work.catch((error) => {
    if (!isStorageError(error)) throw error;
  });
}

async function answer(question: Question): Promise<Answer> {
  try {
    await store.dropOlderVersions();
    if (question.action === "remove") await store.removeAll();
    if (question.action === "keep") {
      await store.keep(question.groups, question.addresses.map(store.pathOf));
    }
    return await store.status();
  } catch (error) {
    return { failure: isStorageError(error) ? "storage" : "network" };
  }
}

async function cacheFirst(event: FetchEvent, path: string): Promise<Response> {
  if (!IS_CODE.test(path)) return (await store.saved(path)) ?? fetchAndSave(event, path);
  // The browser keeps compiled code with its HTTP cache's copy: a return visit gains 0.4 s by it.
  const options: RequestInit = { cache: "only-if-cached", mode: "same-origin" };
  const [saved, compiled] = await Promise.all([
    store.saved(path),
    fetch(event.request.url, options).catch(() => {}),
  ]);
  if (!saved) return fetchAndSave(event, path);
  return compiled?.ok ? compiled : saved;
}

async function fetchAndSave(event: FetchEvent, path: string): Promise<Response> {
  // The HTTP cache could give a new page the older version's search index.
  const options: RequestInit = store.neverChanges(path) ? {} : { cache: "no-cache" };
  const response = await fetch(event.request, options);
  if (store.isListed(path)) event.waitUntil(store.save(path, response.clone()).catch(() => {}));
  return response;
}

async function orSaved(path: string, fromHost: Promise<Response>): Promise<Response> {
  const patience = new Promise<void>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const response = await Promise.race([fromHost.catch(() => {}), patience]);
  if (response && response.status < 500) return response;
  return (await store.saved(path)) ?? fromHost;
}

async function page(event: FetchEvent, path: string): Promise<Response> {
  try {
    return await orSaved(path, latestPage(event, path));
  } catch {
    return (await store.saved(NOT_SAVED_PAGE)) ?? Response.error();
  }
}

async function latestPage(event: FetchEvent, path: string): Promise<Response> {
  const response: Response = (await event.preloadResponse) ?? (await fetch(event.request));
  if (!response.ok || !store.isListed(path)) return response;
  if (await store.isThisVersion(path, response)) return response;
  // Either a newer page, or an older one from the HTTP cache, whose scripts are gone.
  return fetch(event.request.url, { cache: "no-cache", redirect: "manual" });
}
