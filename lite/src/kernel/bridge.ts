// How Python waits for the page. With JSPI it just suspends. Without, its worker blocks on a
// synchronous request, which the service worker holds until the page has the answer. The three
// ends of that second route are here. The page keeps the answer, so the browser may end the
// service worker at any time.

const PATH = "waiting-for-the-page/";
const ANSWERED_HERE = "X-Petit-Agent-Bridge";
// Browsers end a service worker that holds one request for too long.
const POLL_MILLISECONDS = 20_000;
const CONTROL_MILLISECONDS = 10_000;
const DROPPED_REQUESTS_ALLOWED = 5;

export const canSwitchStacks = "Suspending" in WebAssembly;

/** Undefined where service workers are blocked, and on plain http. */
export async function registerServiceWorker(
  root: string | URL,
): Promise<ServiceWorkerRegistration | undefined> {
  try {
    const script = new URL("service-worker.js", new URL(root, location.href));
    return await navigator.serviceWorker.register(script);
  } catch {
    return undefined;
  }
}

/** In the page: whether the site's service worker now sees this page's requests. */
export async function serviceWorkerInControl(root: string): Promise<boolean> {
  const registration = await registerServiceWorker(root);
  if (!registration) return false;
  const container = navigator.serviceWorker;
  // Another copy of the site, higher on this origin, may have had the page until now.
  const inControl = () => container.controller?.scriptURL === `${root}service-worker.js`;
  if (inControl()) return true;
  // After a hard reload the page is out of an active service worker's control.
  registration.active?.postMessage("claim");
  await new Promise((resolve) => {
    container.addEventListener("controllerchange", resolve, { once: true });
    setTimeout(resolve, CONTROL_MILLISECONDS);
  });
  return inControl();
}

/** In the page: give the answer to the request being held, and to any later one, until `taken`. */
export function offerAnswer(call: string, json: string, taken: AbortSignal): void {
  const channel = new BroadcastChannel(call);
  channel.onmessage = () => channel.postMessage(json);
  channel.postMessage(json);
  taken.addEventListener("abort", () => channel.close());
}

/** In the kernel's worker: block until the page answers. Undefined if nothing relays it. */
export function waitForAnswer(root: string, call: string): string | undefined {
  for (let dropped = 0; dropped < DROPPED_REQUESTS_ALLOWED; ) {
    const request = new XMLHttpRequest();
    request.open("GET", root + PATH + call, false);
    try {
      request.send();
    } catch {
      dropped++;
      continue;
    }
    if (!request.getResponseHeader(ANSWERED_HERE)) dropped++;
    else if (request.responseText) return request.responseText;
    else dropped = 0;
  }
  return undefined;
}

/** In the service worker: take control at once, and relay answers. Other requests are left. */
export function relayAnswers(worker: ServiceWorkerGlobalScope): void {
  worker.addEventListener("install", () => worker.skipWaiting());
  worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
  worker.addEventListener("message", (event) => {
    if (event.data === "claim") event.waitUntil(worker.clients.claim());
  });
  worker.addEventListener("fetch", (event) => {
    const prefix = worker.registration.scope + PATH;
    if (!event.request.url.startsWith(prefix)) return;
    event.respondWith(holdRequest(event.request.url.slice(prefix.length)));
  });
}

async function holdRequest(call: string): Promise<Response> {
  const channel = new BroadcastChannel(call);
  const json = await new Promise<string>((resolve) => {
    channel.onmessage = ({ data }) => data && resolve(data);
    channel.postMessage(null);
    setTimeout(resolve, POLL_MILLISECONDS, "");
  });
  channel.close();
  const headers = { [ANSWERED_HERE]: "1", "Cache-Control": "no-store" };
  return new Response(json, { headers: { ...headers, "Content-Type": "application/json" } });
}
