/** What the reader must know of their saved work, in a lesson, a notebook or "My progress". */

import { pageData, siteRoot } from "../base/data";
import { button, download, element, notice } from "../base/dom";
import { t } from "../base/language";
import { describeCopy, savedFiles } from "../saved/files";
import { exportFileName } from "../saved/learner";
import { isReminderDue, isStorageKept, postponeReminder } from "../saved/persistence";
import type { Copy } from "../saved/records";
import { copies, edits, passed, quizzes } from "../saved/work";
import type { Notices } from "./notices";

export const notebookAddress = (path: string) =>
  new URL(`lite/notebooks/index.html?path=${encodeURIComponent(path)}`, siteRoot).href;

export async function exportWork(notices: Notices): Promise<void> {
  const { exportArchive } = await import("../saved/archive");
  const { text, leftOut } = await exportArchive();
  download(exportFileName(), text);
  postponeReminder();
  if (leftOut.length === 0) return notices.hide("left-out");
  const message = t("These are too large for the export: {names}. Download them one by one.", {
    names: leftOut.join(", "),
  });
  notices.report("left-out", notice("bad", message));
}

export async function hasWork(): Promise<boolean> {
  if ([edits, passed, quizzes].some((table) => table.keys().length > 0)) return true;
  return (await savedFiles()).size > 0;
}

/** Ask the browser to keep the work. If it refuses, suggest an export every few days. */
export async function remindToExport(notices: Notices): Promise<void> {
  if (!isReminderDue() || !(await hasWork()) || (await isStorageKept())) return;
  const after = (step: () => unknown) => async () => {
    await step();
    notices.hide("reminder");
  };
  const reminder = notice(
    "",
    t("This browser may erase your work, for instance after a week away. Keep a copy."),
    button(
      t("Export my work"),
      after(() => exportWork(notices)),
    ),
    button(t("Not now"), after(postponeReminder), "quiet"),
  );
  notices.show("reminder", reminder);
}

function explain(path: string, copy: Copy): [string, ...Node[]] {
  if (copy.kind === "file") return [describeCopy(copy.name, path)];
  if (copy.kind === "too-large") {
    const names = { name: copy.name, copy: path };
    return [t("{name} does not fit in the workspace. JupyterLite keeps it as {copy}.", names)];
  }
  const name = pageData.lessons.find(({ slug }) => path.endsWith(`/${slug}.ipynb`))?.title ?? path;
  return [
    t(
      "In “{name}”, you changed a cell in both the page and the notebook. The notebook now holds both versions.",
      { name },
    ),
    element("a", { href: notebookAddress(path) }, t("Open as a notebook")),
  ];
}

/** Say where a second version of some work was put, until the reader has seen it. */
export function showCopies(notices: Notices): void {
  const show = (path: string) => {
    const copy = copies.get(path);
    if (!copy) return notices.hide(`copy ${path}`);
    const close = button(t("Close"), () => copies.set(path, undefined), "quiet");
    notices.show(`copy ${path}`, notice("", ...explain(path, copy), close));
  };
  copies.onChange((path) => path !== null && show(path));
  copies.keys().forEach(show);
}
