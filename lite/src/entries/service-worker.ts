import { serveJupyterLite } from "../jupyterlite/service-worker";
import { relayAnswers } from "../kernel/bridge";

declare const self: ServiceWorkerGlobalScope;

relayAnswers(self);
serveJupyterLite(self);
