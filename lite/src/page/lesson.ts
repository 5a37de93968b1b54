/** Brings a lesson's cells and toolbar to life. */

import { pageData } from "../base/data";
import { button, download, find, notice, onAction } from "../base/dom";
import { t } from "../base/language";
import { onStorageProblem } from "../saved/storage";
import { lessonEditsPrefix } from "./draft";
import { offerEarlierCode } from "./earlier-code";
import { wakeExercise } from "./exercise";
import { openFiles } from "./files-dialog";
import { notebookWithEdits } from "./notebook";
import { Notices } from "./notices";
import { showOrphans } from "./orphans";
import { failureReason, mayWarmUp, type PythonState, python } from "./python";
import { explainInterruption, Runner } from "./runner";
import { remindToExport, showCopies } from "./safekeeping";
import { provideEvaluator } from "./session";

const LOCAL_HOST = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

function showPython(toolbar: HTMLElement, state: PythonState, fraction: number): void {
  const progress = find<HTMLProgressElement>(toolbar, "[data-python-progress]");
  progress.hidden = state !== "loading";
  progress.value = fraction;
  const status = find(toolbar, "[data-python-status]");
  const text = { off: "", loading: t("Loading Python"), ready: t("Python is ready") }[state];
  if (status.textContent !== text) status.textContent = text;
}

function warmUp(notices: Notices): void {
  python.ready().catch((error) => {
    if (failureReason(error) !== "download") return;
    const retry = button(t("Retry"), () => warmUp(notices));
    notices.show("download", notice("bad", explainInterruption("download"), retry));
  });
}

function offerNotebook(toolbar: HTMLElement, { cells }: Runner, notices: Notices): void {
  const link = find<HTMLAnchorElement>(toolbar, '[data-action="download"]');
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    try {
      download(`${pageData.slug}.ipynb`, await notebookWithEdits(link.href, cells));
      if (!LOCAL_HOST.test(location.hostname)) return notices.hide("notebook");
      const limit = t(
        "This site runs on your own computer, and the notebook installs the course from it. Run its first cell on this computer, while the site is up: Colab cannot reach it.",
      );
      notices.show("notebook", notice("", limit));
    } catch {
      const why = t("The notebook could not be downloaded. Check your connection, then try again.");
      notices.show("notebook", notice("bad", why));
    }
  });
}

/** Said where the reader is working, since the toolbar is usually out of sight. */
function reportStorageProblems({ cells }: Runner, notices: Notices, advice: string): void {
  let shownIn = notices;
  onStorageProblem((problem, about) => {
    const running = cells.find(({ element }) => element.dataset.state === "running");
    const active = cells.find(({ element }) => element.contains(document.activeElement));
    if (about === "file") {
      return ((running ?? active)?.notices ?? notices).add("file", problem);
    }
    const place = active?.notices ?? notices;
    if (place !== shownIn && shownIn !== notices) shownIn.hide("storage");
    shownIn = place;
    place.show("storage", notice("bad", `${problem} ${advice}`));
  });
}

/** What a lesson and the playground share. `rescue` says how to keep code that cannot be saved. */
export function wakeCells(elements: HTMLElement[], rescue: string) {
  const toolbar = find(document, "[data-toolbar]");
  const notices = new Notices(() => find(toolbar, "button").focus());
  toolbar.after(notices.element);

  const runner = new Runner(elements, (state, fraction) => {
    showPython(toolbar, state, fraction);
    if (state === "loading") notices.hide("download");
    if (state === "ready") document.dispatchEvent(new Event("python-ready"));
  });
  provideEvaluator((code, signal) => runner.evaluate(code, signal));
  for (const cell of runner.cells) if (cell.isExercise) wakeExercise(cell, runner);

  onAction(toolbar, "run-all", () => runner.runAll());
  onAction(toolbar, "restart", () => {
    runner.restart();
    const message = t("Variables were reset. The starting definitions come back at the next run.");
    notices.show("restarted", notice("", message));
  });
  runner.onRun = () => notices.hide("restarted");
  onAction(toolbar, "files", () => openFiles(python));
  reportStorageProblems(runner, notices, rescue);
  showCopies(notices);
  void remindToExport(notices);

  // Until now, a click on one of these would have been lost.
  for (const control of document.querySelectorAll<HTMLButtonElement>("button[data-action]")) {
    control.disabled = false;
  }

  if (mayWarmUp) warmUp(notices);
  return { toolbar, runner, notices };
}

export function wakeLesson(elements: HTMLElement[]): void {
  const rescue = t("To keep your code, use Download at the top of the lesson.");
  const { toolbar, runner, notices } = wakeCells(elements, rescue);
  offerNotebook(toolbar, runner, notices);
  runner.cells.forEach(offerEarlierCode);

  const keys = new Set(runner.cells.map(({ id }) => lessonEditsPrefix + id));
  showOrphans(notices, (key) => key.startsWith(lessonEditsPrefix) && !keys.has(key));
}
