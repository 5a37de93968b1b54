import { pageData } from "../base/data";
import { button, disclosure, notice, textBlock } from "../base/dom";
import { t } from "../base/language";
import { edits, passed } from "../saved/work";
import type { Cell } from "./cell";
import { lessonEditsPrefix } from "./draft";

/** Each language has its own edits. An untouched cell offers the reader's code from elsewhere. */
export function offerEarlierCode({ id, element, draft, notices }: Cell): void {
  const key = lessonEditsPrefix + id;
  const isTwin = (other: string) => other !== key && other.endsWith(`/${pageData.slug}/${id}`);

  function show(): void {
    if (draft.isEdited) return void notices.hide("earlier");
    const pass = passed.get(element.dataset.exercise ?? "");
    const edit = edits.get(edits.keys().find(isTwin) ?? "");
    const text = pass?.code ?? edit?.text;
    if (text === undefined || text === draft.published) return void notices.hide("earlier");
    const { held } = pass ?? edit ?? {};
    const use = () => edits.set(key, { text, base: draft.published, ...(held && { held }) });
    const offer = notice(
      "",
      pass
        ? t("You passed this exercise. This is its starting code, not your answer.")
        : t("You changed this cell in another language."),
      button(pass ? t("Use my answer") : t("Use my code"), use),
      disclosure(t("See your code"), textBlock(text)),
    );
    notices.show("earlier", offer);
  }

  edits.onChange((changed) => (changed === null || changed === key || isTwin(changed)) && show());
  passed.onChange(
    (changed) => (changed === null || changed === element.dataset.exercise) && show(),
  );
  show();
}
