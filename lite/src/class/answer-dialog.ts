import { button, element, notice, textBlock } from "../base/dom";
import { t } from "../base/language";
import type { Exercise } from "./course";
import type { Result } from "./grading";
import type { Verdict } from "./protocol";

export const VERDICTS: Record<Verdict, { mark: string; label: string }> = {
  passed: { mark: "✓", label: t("Check passed") },
  solution: { mark: "=", label: t("Identical to the solution") },
  failed: { mark: "✗", label: t("Check failed") },
};

/** Both the code and the feedback come from a learner: they are shown as text. */
export function showAnswer(who: string, { id, lesson }: Exercise, result: Result): void {
  const { verdict, feedback, code, isClaimed } = result;
  const tone = ({ passed: "good", solution: "", failed: "bad" } as const)[verdict];
  const claim = isClaimed && verdict === "failed" ? t("The file says that it had passed.") : "";
  const where = t("Lesson {number}", { number: lesson.number });
  const dialog = element(
    "dialog",
    { class: "dialog class-answer", "aria-labelledby": "class-answer-title" },
    element("p", { class: "eyebrow" }, `${where} · ${id}`),
    element("h2", { id: "class-answer-title", tabindex: "-1", autofocus: "" }, who),
    notice(tone, `${VERDICTS[verdict].mark} ${VERDICTS[verdict].label}. ${claim}`),
    textBlock(code),
    ...(feedback ? [element("h3", {}, t("What the check says")), textBlock(feedback)] : []),
    element(
      "div",
      { class: "dialog-actions" },
      button(t("Close"), () => dialog.close()),
    ),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
