// The site has one service worker, and JupyterLite's runs inside it. Left alone, JupyterLite would
// unregister every service worker of the origin, and its own would hide lite/ from the site's.

/** In JupyterLite's page, with JupyterLite's version, before the app starts. */
export function shareServiceWorker(root: string, version: string): void {
  try {
    // JupyterLite adopts a worker that is in control if this note says that it is up to date.
    localStorage.setItem(`${root}service-worker.js-version`, version);
  } catch {
    // Storage is full: JupyterLite falls back on a worker of its own.
  }
}

/** In the service worker, after every other fetch listener: JupyterLite's files and input(). */
export function serveJupyterLite(worker: ServiceWorkerGlobalScope): void {
  const api = `${worker.registration.scope}lite/api/`;
  const heartbeat = `${location.origin}/api/service-worker-heartbeat`;
  // JupyterLite's listener would relay every other request too, a model's weights included.
  worker.addEventListener("fetch", (event) => {
    const { url } = event.request;
    if (!url.startsWith(api) && url !== heartbeat) event.stopImmediatePropagation();
  });
  importScripts("lite/service-worker.js");
}
