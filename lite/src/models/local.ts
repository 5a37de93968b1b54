/** The model menu's panel for a model in the page: download or pick, choose, remove. */

import { filePicker, find } from "../base/dom";
import { formatSize, t } from "../base/language";
import { type Choice, complete, load, unload } from "../local-model/runner";
import {
  checkGguf,
  downloadWeights,
  findWeights,
  isUnsaved,
  keepWeights,
  removeWeights,
} from "../local-model/weights";
import type { Request } from "../local-model/wllama";
import { session } from "../page/session";
import { chosenKind, type ModelKind, VisitValue } from "./choice";

const OWN_FILE = "file";
const chosen = new VisitValue<Choice>("local-model", { id: "", name: "" });

export class LocalPanel implements ModelKind {
  private readonly select: HTMLSelectElement;
  private readonly picker: HTMLElement;
  private readonly bar: HTMLProgressElement;
  /** The download or the loading under way. */
  private work?: AbortController;

  constructor(
    private readonly panel: HTMLElement,
    dialog: HTMLDialogElement,
  ) {
    this.select = find(panel, "select");
    this.bar = find(panel, "progress");
    this.picker = filePicker(t("Choose a file…"), { accept: ".gguf" }, ([file]) => {
      if (file) this.pick(file);
    });
    this.part("download").after(this.picker);

    this.select.addEventListener("change", () => this.refresh());
    this.part("download").addEventListener("click", () => this.download());
    this.part("cancel").addEventListener("click", () => this.work?.abort());
    this.part("remove").addEventListener("click", () => this.remove());
    dialog.addEventListener("close", () => {
      this.work?.abort();
      if (chosenKind.get() !== "page") unload();
    });
    session.serve("local-model", async (asked: { name: string; request: Request }, signal) =>
      chosenKind.get() === "page" && asked.name === this.label()
        ? complete(chosen.get(), asked.request, signal)
        : {
            failure: t(
              "This model is no longer the one in the model menu. Call get_model() again.",
            ),
          },
    );
  }

  label(): string {
    return chosen.get().name;
  }

  choice(): string[] {
    return ["page", this.label()];
  }

  show(): void {
    this.select.value = chosen.get().id;
    if (!this.select.value) this.select.selectedIndex = 0;
    this.refresh();
  }

  /** Loading now tells the reader at once if this device cannot run the model. */
  async accept(): Promise<boolean> {
    if (this.work) return false;
    const id = this.select.value;
    const file = await findWeights(id);
    if (!file) {
      const advice = id === OWN_FILE ? t("Choose a file first.") : t("Download the model first.");
      this.report("bad", advice);
      this.focusAction();
      return false;
    }
    const choice = { id, name: file.name };
    const isLoaded = await this.attempt(t("Loading {name}…", choice), () => load(choice));
    if (isLoaded) chosen.set(choice);
    return isLoaded;
  }

  private async download(): Promise<void> {
    const id = this.select.value;
    const { address = "", name = "", bytes } = this.known;
    const onProgress = (received: number) => {
      this.bar.value = received / Number(bytes);
    };
    const title = t("Downloading {name}. Keep this menu open until it is done.", { name });
    await this.attempt(title, async (signal) => {
      const file = await downloadWeights(address, name, onProgress, signal);
      if (!signal.aborted) await keepWeights(id, file);
    });
  }

  private async pick(file: File): Promise<void> {
    await this.attempt(t("Loading {name}…", { name: file.name }), async () => {
      await checkGguf(file);
      await keepWeights(OWN_FILE, file);
      unload();
      if (chosen.get().id === OWN_FILE) chosen.set({ id: OWN_FILE, name: file.name });
    });
  }

  private async remove(): Promise<void> {
    unload();
    await removeWeights(this.select.value);
    await this.refresh();
    this.report("good", t("The model is removed from this device."));
    this.focusAction();
  }

  /** Show a slow step, which Cancel or closing the dialog gives up. True if it succeeded. */
  private async attempt(title: string, step: (signal: AbortSignal) => Promise<unknown>) {
    this.work = new AbortController();
    const { signal } = this.work;
    this.bar.removeAttribute("value");
    this.showControls(undefined);
    this.report("", title);
    this.focusAction();
    const cancelled = new Promise((resolve) => signal.addEventListener("abort", resolve));
    const problem = await Promise.race([step(signal), cancelled]).then(
      () => "",
      (error: Error) => error.message,
    );
    this.work = undefined;
    await this.refresh();
    if (problem && !signal.aborted) this.report("bad", problem);
    this.focusAction();
    return !problem && !signal.aborted;
  }

  private async refresh(): Promise<void> {
    const id = this.select.value;
    const file = await findWeights(id);
    if (id !== this.select.value || this.work) return;
    this.showControls(file);
    const about = file && { name: file.name, size: formatSize(file.size) };
    if (!about) this.report("", "");
    else if (!isUnsaved(id)) this.report("good", t("{name} is on this device ({size}).", about));
    else
      this.report("", t("This browser cannot store {name}: it lasts for this page only.", about));
  }

  private showControls(file: File | undefined): void {
    const isBusy = this.work !== undefined;
    const isOwn = this.select.value === OWN_FILE;
    const size = formatSize(Number(this.known.bytes));
    this.select.disabled = isBusy;
    this.bar.hidden = this.part("cancel").hidden = !isBusy;
    this.picker.hidden = isBusy || !isOwn;
    this.part("remove").hidden = !file;
    this.part("download").hidden = isBusy || isOwn || file !== undefined;
    this.part("download").textContent = t("Download ({size})", { size });
    for (const note of this.panel.querySelectorAll<HTMLElement>("[data-about]")) {
      note.hidden = !note.dataset.about?.split(" ").includes(this.select.value);
    }
  }

  /** The button that had the focus has just been hidden. Removal is never offered by default. */
  private focusAction(): void {
    const actions = this.panel.querySelectorAll<HTMLElement>("button:not([data-local=remove])");
    const action = [...actions].find((each) => !each.closest("[hidden]"));
    (action ?? this.select.form?.querySelector<HTMLElement>(".primary"))?.focus();
  }

  private get known(): DOMStringMap {
    return this.select.selectedOptions[0]?.dataset ?? {};
  }

  private part(name: string): HTMLElement {
    return find(this.panel, `[data-local="${name}"]`);
  }

  private report(tone: string, message: string): void {
    const status = this.part("status");
    status.className = message && `notice ${tone}`;
    status.textContent = message;
  }
}
