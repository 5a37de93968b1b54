import { relayAnswers } from "../kernel/bridge";

declare const self: ServiceWorkerGlobalScope;

relayAnswers(self);
