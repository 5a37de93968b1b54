/** The class report. It lives in this tab's memory alone, and writes to no storage. */

import { button, download, element, filePicker, find, notice } from "../base/dom";
import { formatSize, t } from "../base/language";
import { Notices } from "../page/notices";
import { readArchive } from "../saved/archive";
import { MAX_IMPORT_BYTES } from "../saved/limits";
import { Refusal } from "../saved/text-file";
import { type Course, loadCourse, Setback } from "./course";
import { toCsv } from "./csv";
import { Grader, type Learner } from "./grading";
import { Pythons } from "./pythons";
import { classTable, hardestTable, legend } from "./tables";

const MAX_CLASS_FILES = 500;

export class ClassReport {
  readonly #files: File[] = [];
  readonly #learners: Learner[] = [];
  /** How many of the files have been graded or refused. */
  #handled = 0;
  #tools?: { course: Course; pythons: Pythons };

  readonly #notices = new Notices(() => this.host.querySelector("button")?.focus());
  readonly #bar = element("progress", { hidden: "", "aria-label": t("Grading") });
  readonly #status = element("p", { role: "status" });
  /** It changes too often to be read aloud. */
  readonly #detail = element("p", { class: "class-detail" });
  readonly #csv = button(t("Download as CSV"), () => this.#download());
  readonly #grid = scroller("class-grid", t("Who is stuck where"));
  readonly #hardest = scroller("class-hardest", t("The hardest exercises"));
  readonly #results = element(
    "div",
    { hidden: "" },
    element("h2", {}, t("Who is stuck where")),
    element("p", {}, t("Press a mark to read the answer.")),
    legend(),
    this.#grid,
    this.#csv,
    element("h2", {}, t("The hardest exercises")),
    this.#hardest,
  );

  constructor(private readonly host: HTMLElement) {
    this.#csv.dataset.action = "csv";
    const limits = { count: MAX_CLASS_FILES, size: formatSize(MAX_IMPORT_BYTES) };
    const accepted = { multiple: "", accept: ".json,application/json" };
    const zone = element(
      "div",
      { class: "class-drop" },
      filePicker(t("Choose the files"), accepted, (files) => this.#add(files)),
      element("p", {}, t("Or drop them here. Up to {count} files, of {size} each.", limits)),
    );
    find(zone, "button").classList.add("primary");
    const progress = element("div", { class: "class-progress" }, this.#bar, this.#status);
    host.append(zone, progress, this.#detail, this.#notices.element, this.#results);
    host.dataset.state = "idle";

    // Anywhere on the page: the browser would otherwise open the file in place of the report.
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      this.#add([...(event.dataTransfer?.files ?? [])]);
    });
  }

  #add(files: File[]): void {
    if (files.length === 0) return;
    if (this.#files.length + files.length > MAX_CLASS_FILES) {
      const refusal = t("A report holds up to {count} files. These were not added.", {
        count: MAX_CLASS_FILES,
      });
      this.#notices.report("limit", notice("bad", refusal));
      return;
    }
    this.#notices.hide("limit");
    this.#files.push(...files);
    if (this.host.dataset.state !== "running") void this.#work();
  }

  async #work(): Promise<void> {
    this.#notices.hide("setback");
    this.#setState("running");
    try {
      if (!this.#tools) {
        const course = await loadCourse();
        this.#tools = { course, pythons: new Pythons(course) };
      }
      for (let file = this.#files[this.#handled]; file; file = this.#files[++this.#handled]) {
        this.#setState("running");
        await this.#grade(file, this.#tools.course, this.#tools.pythons);
      }
      this.#setState("done");
    } catch (error) {
      if (!(error instanceof Setback)) console.error(error);
      const why = error instanceof Setback ? error.message : t("Python stopped unexpectedly.");
      const retry = button(t("Retry"), () => this.#work());
      this.#notices.report("setback", notice("bad", why, retry));
      this.#setState("error");
    } finally {
      this.#tools?.pythons.rest();
    }
  }

  async #grade(file: File, { exercises }: Course, pythons: Pythons): Promise<void> {
    try {
      const archive = await readArchive(file);
      this.#detail.textContent = file.name;
      const grader = new Grader(pythons, ({ id }) => {
        this.#detail.textContent = `${file.name} · ${id}`;
      });
      const results = await grader.gradeAll(exercises, archive);
      this.#learners.push({ file: file.name, name: archive.name?.trim() ?? "", results });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { message } = error;
      const named = message.includes(file.name) ? message : `${file.name} – ${message}`;
      return this.#notices.show(`file-${this.#handled}`, notice("bad", named));
    }
    const focused = document.activeElement?.id;
    this.#grid.replaceChildren(classTable(exercises, this.#learners));
    this.#hardest.replaceChildren(hardestTable(exercises, this.#learners));
    this.#results.hidden = false;
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  #setState(state: "running" | "done" | "error"): void {
    const total = this.#files.length;
    const isRunning = state === "running";
    this.host.dataset.state = state;
    Object.assign(this.#bar, { hidden: !isRunning, max: total, value: this.#handled });
    // A file saved now would lack learners without saying so.
    this.#csv.disabled = isRunning;
    this.#detail.textContent = "";
    this.#status.textContent = isRunning
      ? t("Grading file {number} of {total}…", { number: this.#handled + 1, total })
      : t("Files graded: {count} of {total}.", { count: this.#learners.length, total });
  }

  #download(): void {
    const ids = this.#tools?.course.exercises.map(({ id }) => id) ?? [];
    const rows = this.#learners.map(({ file, name, results }) => [
      file,
      name,
      ...ids.map((id) => results.get(id)?.verdict ?? ""),
    ]);
    download("petit-agent-class.csv", toCsv([["file", "name", ...ids], ...rows]));
  }
}

function scroller(name: string, label: string): HTMLElement {
  const attributes = { class: `table ${name}`, tabindex: "0", role: "group", "aria-label": label };
  return element("div", attributes);
}
