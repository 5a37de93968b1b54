// Imported for their effect: every page takes part in "Clear everything", from any tab.
import "../local-model/weights";
import "../saved/clear";
import { wakeQuestionBox } from "../ask/wake";
import { pageData } from "../base/data";
import { find } from "../base/dom";
import { wakeModelMenu } from "../models/menu";
import { wakeOffline } from "../offline/page";
import { wakeLesson } from "../page/lesson";
import { preparePython } from "../page/prepare";
import { recordProgress, showProgress } from "../page/progress";
import { hasJupyterLite } from "../saved/notebooks";

const cells = [...document.querySelectorAll<HTMLElement>("[data-cell]")];
// The playground has an entry of its own.
if (cells.length > 0 && pageData.slug !== "playground") {
  wakeModelMenu();
  wakeLesson(cells);
  recordProgress(pageData.slug);
  wakeQuestionBox(find(document, "[data-ask]"));
}
showProgress();
wakeOffline();
if (document.querySelector(".home")) void preparePython();
void hasJupyterLite().then(async (has) => has && (await import("../saved/migrate")).migrate());

if (document.querySelector("[data-progress-page]")) {
  const { wakeProgressPage } = await import("../page/progress-page");
  wakeProgressPage();
}

if (document.querySelector("[data-class]")) {
  const { ClassReport } = await import("../class/class-page");
  new ClassReport(find(document, "[data-class]"));
}
