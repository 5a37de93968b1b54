/** The menu's panel for a model behind an API, and the keeper of its key. */

import { find } from "../base/dom";
import { t } from "../base/language";
import { pythonCall } from "../page/call";
import { displayed, session } from "../page/session";
import { chosenKind, type ModelKind, VisitValue } from "./choice";
import { type Permit, type Request, send } from "./request";
import { findFault, tidy } from "./rules";

interface Settings {
  provider: string;
  model: string;
  address: string;
  path: string;
  key: string;
}

const NO_SETTINGS: Settings = { provider: "", model: "", address: "", path: "", key: "" };
// What Python holds instead of a key: see petit_agent/providers/browser.py.
const PAGE_KEY = "key-held-by-the-page";
const TRIAL_KEY = `${PAGE_KEY}-on-trial`;
const TRIAL_TYPE = "application/vnd.petit-agent.trial+json";

const permitFor = ({ address, path, key }: Settings): Permit => ({ url: address + path, key });

const savedSettings = new VisitValue("provider", NO_SETTINGS);

export const savedKey = () => savedSettings.get().key;

export class ProviderPanel implements ModelKind {
  private readonly provider: HTMLSelectElement;
  private readonly model: HTMLInputElement;
  private readonly address: HTMLInputElement;
  private readonly key: HTMLInputElement;
  private readonly result: HTMLElement;
  /** The address that the field's key was saved or tested for. */
  private keyAddress = "";
  private trial?: { permit: Permit; controller: AbortController };

  constructor(
    private readonly panel: HTMLElement,
    dialog: HTMLDialogElement,
  ) {
    this.provider = find(panel, "#model-provider");
    this.model = find(panel, "#model-name");
    this.address = find(panel, "#model-address");
    this.key = find(panel, "#model-key");
    this.result = find(panel, "[data-model-result]");

    this.provider.addEventListener("change", () => this.fill(this.defaults()));
    this.address.addEventListener("input", () => {
      if (this.keyAddress && this.keyAddress !== this.read().address) this.emptyKeyField();
    });
    panel.addEventListener("input", () => this.endTrial());
    dialog.addEventListener("close", () => {
      this.endTrial();
      this.emptyKeyField();
    });
    find(panel, "[data-model-test]").addEventListener("click", () => this.test());
    find(panel, "[data-model-forget]").addEventListener("click", () => {
      savedSettings.set({ ...savedSettings.get(), key: "" });
      this.emptyKeyField();
      this.endTrial();
      this.report("good", t("The key is forgotten."));
    });
    session.serve("http", (request: Request, signal) =>
      send(request, this.permit(request.headers.Authorization), signal),
    );
  }

  label(): string {
    return savedSettings.get().model;
  }

  choice(): string[] {
    const { provider, model, address } = savedSettings.get();
    return [provider, model, address, PAGE_KEY];
  }

  show(): void {
    const saved = savedSettings.get();
    this.fill(saved.provider ? saved : this.defaults());
  }

  accept(): boolean {
    if (!this.isValid()) return false;
    savedSettings.set(this.read());
    return true;
  }

  private permit(authorization?: string): Permit | undefined {
    if (authorization === `Bearer ${TRIAL_KEY}`) return this.trial?.permit;
    return chosenKind.get() === "provider" ? permitFor(savedSettings.get()) : undefined;
  }

  private get known(): DOMStringMap {
    return this.provider.selectedOptions[0]?.dataset ?? {};
  }

  private defaults(): Settings {
    const { model = "", address = "", path = "" } = this.known;
    return { provider: this.provider.value, model, address, path, key: "" };
  }

  private read(): Settings {
    return {
      ...this.defaults(),
      model: this.model.value.trim(),
      ...tidy(this.address.value, this.key.value),
    };
  }

  private fill({ provider, model, address, key }: Settings): void {
    this.provider.value = provider;
    this.model.value = model;
    this.address.value = address;
    this.key.value = key;
    this.keyAddress = key && address;
    for (const note of this.panel.querySelectorAll<HTMLElement>("[data-note]")) {
      note.hidden = note.dataset.note !== ("paid" in this.known ? "paid" : provider);
    }
    const origin = find(this.panel, "[data-origins]");
    origin.textContent = `OLLAMA_ORIGINS=${location.origin}`;
    this.endTrial();
  }

  private emptyKeyField(): void {
    this.key.value = this.keyAddress = "";
  }

  private problem(): [HTMLInputElement, string] | undefined {
    const { model, address, key } = this.read();
    if (!model) return [this.model, t("Give the name of the model to use.")];
    const fault = findFault(address, key);
    if (fault) return [this[fault[0]], fault[1]];
    if (!key && "paid" in this.known && address === this.known.address) {
      return [this.key, t("This provider needs a key.")];
    }
    return undefined;
  }

  private isValid(): boolean {
    this.endTrial();
    const [field, advice = ""] = this.problem() ?? [];
    if (!field) return true;
    this.report("bad", advice);
    field.setAttribute("aria-invalid", "true");
    field.focus();
    return false;
  }

  /** The test is Python's own client, so that it fails or works just as a lesson would. */
  private async test(): Promise<void> {
    if (this.trial || !this.isValid()) return;
    const settings = this.read();
    const controller = new AbortController();
    const trial = { permit: { ...permitFor(settings), withdrawn: controller.signal }, controller };
    this.trial = trial;
    this.keyAddress = settings.key && settings.address;
    this.report("", t("Asking the model…"));
    const code = pythonCall(
      "try_provider",
      settings.provider,
      settings.model,
      settings.address,
      TRIAL_KEY,
    );
    let outcome = { tone: "bad", message: t("Python could not run the test. Try again.") };
    for (const output of await session.evaluate(code).catch(() => [])) {
      outcome = (displayed(output, TRIAL_TYPE) as typeof outcome | undefined) ?? outcome;
    }
    if (this.trial !== trial) return;
    this.trial = undefined;
    this.report(outcome.tone, outcome.message);
  }

  private endTrial(): void {
    this.trial?.controller.abort();
    this.trial = undefined;
    this.report("", "");
    this.panel.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  }

  private report(tone: string, message: string): void {
    this.result.className = message && `notice ${tone}`;
    this.result.textContent = message;
    if (message) this.result.scrollIntoView({ block: "nearest" });
  }
}
