/** Makes JupyterLite one more view of the reader's work. */

import { pageData } from "../base/data";
import { button, notice } from "../base/dom";
import { t } from "../base/language";
import { remindToExport, showCopies } from "../page/safekeeping";
import { migrate } from "../saved/migrate";
import { onStorageProblem, reportFileProblem } from "../saved/storage";
import { recordPass } from "../saved/work";
import type { App, Edition } from "./app";
import { Bar } from "./bar";
import { shareDrive } from "./drive";
import { serveKernels } from "./kernels";
import { followLesson } from "./live-lesson";

/** Jupyter's Settings menu can change the theme too. */
function followTheme(): void {
  new MutationObserver(() => {
    const isLight = document.body.dataset.jpThemeLight === "true";
    document.documentElement.dataset.theme = isLight ? "light" : "dark";
  }).observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
}

/** Call before the app starts. */
export async function join(
  app: App,
  editions: Record<string, Edition>,
  hasDrive: boolean,
): Promise<void> {
  const bar = new Bar(editions[pageData.language] as Edition);
  const { notices } = bar;
  followTheme();
  onStorageProblem((problem) => {
    const close = button(t("Close"), () => notices.hide(problem), "quiet");
    notices.show(problem, notice("bad", problem, close));
  });
  showCopies(notices);
  if (!hasDrive) {
    const warning = t(
      "At this address, Python in a notebook cannot reach your saved files, and the files that it writes are not saved.",
    );
    reportFileProblem(warning);
  }
  serveKernels((exercise, code) => {
    recordPass(exercise, { code });
    void remindToExport(notices);
  });

  app.docRegistry.addWidgetExtension("Notebook", {
    createNew: (_, context) => void followLesson(context, notices),
  });
  app.shell.currentChanged?.connect(() => bar.follow(app.shell.currentWidget?.context?.path ?? ""));
  await migrate();
  await shareDrive(app.serviceManager.contents.defaultDrive, editions);
  void remindToExport(notices);
}
