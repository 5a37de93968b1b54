/** All that a visit loads of the question box until the reader types in it. */

import { find, notice } from "../base/dom";
import { t } from "../base/language";

export function wakeQuestionBox(form: HTMLFormElement): void {
  let box: Promise<import("./box").QuestionBox> | undefined;
  const load = () => {
    box ??= import("./box").then(({ QuestionBox }) => new QuestionBox(form));
    return box;
  };
  // Python starts while the question is typed. A failure is reported if it is then asked.
  form.addEventListener("input", () => load().then((loaded) => loaded.warmUp(), console.warn), {
    once: true,
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const question = find<HTMLInputElement>(form, "input").value.trim();
    if (question) form.dataset.state = "queued";
    load().then(
      (loaded) => loaded.ask(question),
      () => {
        const why = t("The question box could not be loaded. Check your connection, then reload.");
        find(form, "[data-answer]").replaceChildren(notice("bad", why));
        form.dataset.state = "error";
      },
    );
  });
  find<HTMLButtonElement>(form, '[type="submit"]').disabled = false;
}
