import { serveJupyterLite } from "../jupyterlite/service-worker";
import { relayAnswers } from "../kernel/bridge";
import { serveOffline } from "../offline/worker";

declare const self: ServiceWorkerGlobalScope;

relayAnswers(self);
serveOffline();
serveJupyterLite(self);
