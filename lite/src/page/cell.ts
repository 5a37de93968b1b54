import { element, find, onAction } from "../base/dom";
import { t } from "../base/language";
import { Draft } from "./draft";
import { Notices } from "./notices";
import { OutputArea } from "./outputs";
import { askLine, type Question } from "./stdin";

type State = "idle" | "queued" | "running" | "done" | "error";

export interface CellActions {
  run(cell: Cell): void;
  stop(cell: Cell): void;
}

/** One live cell as the reader sees it. The runner decides what happens to it. */
export class Cell {
  readonly id: string;
  readonly isSetup: boolean;
  readonly isExercise: boolean;
  readonly draft: Draft;
  readonly output: OutputArea;
  readonly notices: Notices;
  /** The code that the latest verdict is about. */
  private checked = "";

  constructor(
    readonly element: HTMLElement,
    position: number,
    actions: CellActions,
  ) {
    this.id = element.dataset.cell ?? "";
    this.isSetup = "setup" in element.dataset;
    this.isExercise = "exercise" in element.dataset;
    this.output = new OutputArea(find(element, "[data-output]"));
    this.notices = new Notices(() => this.focusRun());
    find(element, ".cell-bar").after(this.notices.element);

    const label = t("Python code of cell {number}", { number: position });
    const onRun = () => actions.run(this);
    const onEdit = () => {
      this.markEdited();
      this.dropOldPass();
    };
    const source = find(element, "[data-source]");
    this.draft = new Draft(source, { id: this.id, label, onRun, onEdit }, this.notices);
    this.markEdited();

    onAction(element, "run", onRun);
    onAction(element, "stop", () => actions.stop(this));
    onAction(element, "reset", () => this.reset());
  }

  setState(state: State, status: Node | string = ""): void {
    this.element.dataset.state = state;
    const stop = find(this.element, '[data-action="stop"]');
    const isBusy = state === "queued" || state === "running";
    if (!isBusy && document.activeElement === stop) this.focusRun();
    stop.hidden = !isBusy;
    if (!isBusy) this.output.finish();
    // Writing the same status again would have it read aloud again.
    const line = find(this.element, "[data-status]");
    if (line.textContent !== status) line.replaceChildren(status);
  }

  /** End a run, and let a screen reader hear what came of it. */
  finish(state: "done" | "error", status: string): void {
    const gist = element("span", { class: "visually-hidden" }, ` ${this.output.summary}`);
    this.setState(state, element("span", {}, status, gist));
    this.dropOldPass();
  }

  setVerdict(passed: boolean, code: string): void {
    this.checked = code;
    this.element.dataset.result = passed ? "passed" : "failed";
  }

  /** The code has since run well, silently. */
  clearError(): void {
    this.output.begin();
    this.notices.hide("setup");
    this.setState("idle");
  }

  async ask(question: Question, signal: AbortSignal): Promise<string> {
    this.setState("running", t("Waiting for your answer"));
    this.output.showEnd();
    const slot = find(this.element, "[data-stdin-slot]");
    const fromEditor = document.activeElement?.matches(".cm-content");
    const refocus = () => (fromEditor ? this.draft.editor.focus() : this.focusRun());
    const line = await askLine(slot, question, signal, refocus);
    const text = `${question.prompt}${question.password ? "••••" : line}\n`;
    this.output.add({ output_type: "stream", name: "stdout", text });
    this.setState("running", t("Running…"));
    return line;
  }

  /** What the reader asked for last lies right under the buttons: the output, or the help. */
  putFirst(what: "output" | "help"): void {
    const result = this.element.querySelectorAll(":scope > :is([data-output], [data-stdin-slot])");
    if (what === "help") this.element.append(...result);
    else this.element.querySelector(".cell-hints")?.before(...result);
  }

  link(text: string): HTMLElement {
    return element("a", { href: `#${this.element.id}` }, text);
  }

  private reset(): void {
    this.draft.reset();
    if (this.element.matches('[data-state="queued"], [data-state="running"]')) return;
    // An error or a verdict was about code that is no longer there.
    this.output.showStored();
    this.setState("idle");
    delete this.element.dataset.result;
  }

  /** A pass says nothing of other code. A failure stays: its advice guides the correction. */
  private dropOldPass(): void {
    const { dataset } = this.element;
    if (dataset.result !== "passed" || dataset.state === "running") return;
    if (this.draft.text === this.checked) return;
    delete dataset.result;
    this.output.begin();
    this.setState("idle", t("Changed: check again"));
  }

  private focusRun(): void {
    find(this.element, '[data-action="run"]').focus({ preventScroll: true });
  }

  private markEdited(): void {
    const { isEdited } = this.draft;
    this.element.toggleAttribute("data-edited", isEdited);
    const label = isEdited ? t("Saved output, from before your changes") : t("Saved output");
    find(this.element, "[data-output]").dataset.storedLabel = label;
  }
}
