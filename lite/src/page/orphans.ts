import { button, disclosure, element, notice, textBlock } from "../base/dom";
import { t } from "../base/language";
import { edits } from "../saved/work";
import type { Notices } from "./notices";

/** Show the edits whose cell an update removed. They are kept until the reader discards them. */
export function showOrphans(notices: Notices, isOrphan: (key: string) => boolean): void {
  const show = () => {
    const orphans = edits.entries().filter(([key]) => isOrphan(key));
    if (orphans.length === 0) return notices.hide("orphans");
    const items = orphans.map(([key, { text }]) => {
      const discard = button(t("Discard"), () => edits.set(key, undefined), "quiet");
      return element("div", {}, element("code", {}, key), textBlock(text), discard);
    });
    const message = t("The course has changed: some cells that you edited are no longer in it.");
    notices.show("orphans", notice("", message, disclosure(t("See your code"), ...items)));
  };
  edits.onChange((key) => (key === null || isOrphan(key)) && show());
  show();
}
