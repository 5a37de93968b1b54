/** Keeps each visited page for offline use, and offers to save the whole course. */

import { siteRoot } from "../base/data";
import { button, element, find } from "../base/dom";
import { formatSize, t } from "../base/language";
import { registerServiceWorker } from "../kernel/bridge";
import type { Answer, Group, Question, Status } from "./protocol";

// Each question must end within the few minutes that a browser gives a service worker.
const FILES_PER_QUESTION = 8;
const FIRST_RUN_MILLISECONDS = 500;

type Ask = (question: Question) => Promise<Answer>;

export async function wakeOffline(): Promise<void> {
  const slot = find(document, "[data-offline]");
  const pythonReady = once(document, "python-ready");
  if (document.readyState !== "complete") await once(window, "load");
  const panel = new Panel(slot);
  const registration = await registerServiceWorker(siteRoot);
  if (!registration) return panel.say(whyUnavailable());

  const ask: Ask = async (question) => {
    // An update that is being fetched answers in place of the version that it replaces.
    const next = registration.installing ?? registration.waiting;
    while (next && !["activated", "redundant"].includes(next.state)) {
      await once(next, "statechange");
    }
    if (!registration.active) return { failure: "storage" };
    const { port1, port2 } = new MessageChannel();
    registration.active.postMessage(question, [port2]);
    return new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
    });
  };
  panel.offer(ask, await ask({ action: "status" }));

  // Python comes first: until a waiting cell has run, the connection and the processor are its own.
  const isLesson = document.querySelector("[data-cell]");
  if (isLesson)
    await pythonReady.then(() => new Promise((go) => setTimeout(go, FIRST_RUN_MILLISECONDS)));
  const groups: Group[] = isLesson ? ["page", "python"] : ["page"];
  const keepThisPage = async () => {
    const answer = await ask({ action: "keep", groups, addresses: [location.href] });
    slot.dataset.offline = "failure" in answer ? "" : "page-saved";
  };
  navigator.serviceWorker.addEventListener("controllerchange", keepThisPage);
  await keepThisPage();
}

function once(target: EventTarget, type: string): Promise<unknown> {
  return new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
}

function whyUnavailable(): string {
  if (!isSecureContext) {
    return t("The course cannot be saved for offline use: browsers allow that only over https.");
  }
  return t("The course cannot be saved for offline use: this browser blocks service workers.");
}

class Panel {
  readonly #message = element("p", { role: "status" });
  readonly #progress = element("progress", { hidden: "", "aria-label": t("Saving the course…") });
  // One button throughout, so that the keyboard's focus stays on it.
  readonly #button = button("", () => this.#action?.());
  #action?: () => void;

  constructor(slot: HTMLElement) {
    this.#button.hidden = true;
    slot.append(this.#button, this.#progress, this.#message);
  }

  say(text: string): void {
    this.#message.textContent = text;
  }

  offer(ask: Ask, answer: Answer): void {
    this.#progress.hidden = true;
    if ("failure" in answer) {
      this.say(
        answer.failure === "storage"
          ? t("The course could not be saved: this browser's storage is full or blocked.")
          : t("The course could not be saved. Check your connection, then try again."),
      );
      this.#setButton(t("Retry"), () => this.#save(ask));
      return;
    }
    const size = formatSize(answer.size);
    if (answer.missing.length === 0) {
      this.say(t("The whole course is saved in this browser and works offline."));
      this.#setButton(t("Remove the offline copy ({size})", { size }), async () =>
        this.offer(ask, await ask({ action: "remove" })),
      );
      return;
    }
    this.say(t("All the lessons, their notebooks and Python, without real models."));
    this.#setButton(t("Save the course for offline use ({size})", { size }), () => this.#save(ask));
  }

  #setButton(label: string, action?: () => void): void {
    this.#button.hidden = false;
    this.#button.textContent = label;
    this.#button.ariaDisabled = String(!action);
    this.#action = action;
  }

  async #save(ask: Ask): Promise<void> {
    this.#setButton(t("Saving the course…"));
    this.say("");
    // Asks the browser not to evict the copy when its disk runs low. It may refuse.
    navigator.storage?.persist?.();
    let answer = await ask({ action: "keep", groups: ["page", "python"], addresses: [] });
    while (!("failure" in answer) && answer.missing.length > 0) {
      this.#showProgress(answer);
      const addresses = answer.missing.slice(0, FILES_PER_QUESTION).map(({ address }) => address);
      answer = await ask({ action: "keep", groups: [], addresses });
    }
    if (!("failure" in answer)) {
      answer = await ask({ action: "keep", groups: ["course"], addresses: [] });
    }
    this.offer(ask, answer);
  }

  #showProgress({ size, missing }: Status): void {
    this.#progress.hidden = false;
    this.#progress.value = 1 - missing.reduce((total, file) => total + file.size, 0) / size;
  }
}
