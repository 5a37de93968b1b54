/** The course's bar above JupyterLite. It is in a shadow root, so each keeps its own styles. */

import { pageData, siteRoot } from "../base/data";
import { element, find } from "../base/dom";
import { t } from "../base/language";
import { wakeModelMenu } from "../models/menu";
import { Notices } from "../page/notices";
import { isLessonPath } from "../saved/migrate";
import type { Edition } from "./app";

const inSite = (path: string) => new URL(path, siteRoot).href;

export class Bar {
  private readonly back = element("a", { class: "button quiet", "data-back": "" });
  readonly notices = new Notices(() => this.back.focus());

  constructor({ stylesheet, brand, menu }: Edition) {
    const host = element("header", { "data-course-bar": "", "data-native-context-menu": "" });
    const root = host.attachShadow({ mode: "open" });
    const row = element("div", { class: "course-bar-row" });
    row.innerHTML = brand + menu;
    const home = find<HTMLAnchorElement>(row, ".brand");
    home.href = inSite(`${pageData.language}/index.html`);
    home.after(this.back);
    const activity = element("div", { "data-activity": "" });
    const content = element(
      "div",
      { class: "course-bar", hidden: "" },
      row,
      this.notices.element,
      activity,
    );
    const styles = element("link", { rel: "stylesheet", href: inSite(stylesheet) });
    styles.onload = styles.onerror = () => content.removeAttribute("hidden");
    root.append(styles, content);
    // Jupyter's shortcuts see only the host, and would take typing in a field for commands.
    host.addEventListener("keydown", (event) => event.stopPropagation());
    document.body.prepend(host);
    wakeModelMenu(root);
    this.follow("");

    new ResizeObserver(() => {
      document.documentElement.style.setProperty("--course-bar", `${host.offsetHeight}px`);
      dispatchEvent(new Event("resize"));
    }).observe(host);
  }

  /** `path` is that of the document in view. */
  follow(path: string): void {
    const isLesson = isLessonPath(path);
    const page = isLesson ? path.replace(/ipynb$/, "html") : `${pageData.language}/progress.html`;
    this.back.href = inSite(page);
    this.back.textContent = isLesson ? `← ${t("Back to the lesson")}` : t("My progress");
  }
}
