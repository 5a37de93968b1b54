import { element } from "../base/dom";
import { t } from "../base/language";

export interface Question {
  prompt: string;
  password: boolean;
}

/** Show the field that answers input(), until the reader sends a line or Python is stopped. */
export function askLine(
  slot: HTMLElement,
  { prompt, password }: Question,
  signal: AbortSignal,
  refocus: () => void,
): Promise<string> {
  const field = element("input", {
    "data-stdin": "",
    class: "field",
    type: password ? "password" : "text",
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  const form = element(
    "form",
    { class: "stdin" },
    element("label", {}, element("span", {}, prompt.trim() || t("Your answer")), field),
    element("button", { class: "button primary" }, t("Send")),
  );
  slot.replaceChildren(form);
  // Keys meant for another cell's code must not end up in the answer.
  const typingIn = document.activeElement?.closest("[data-source]");
  if (!typingIn || typingIn.parentElement?.contains(slot)) field.focus();

  return new Promise<string>((resolve, reject) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      resolve(field.value);
    });
    signal.addEventListener("abort", () => reject(signal.reason));
  }).finally(() => {
    if (form.contains(document.activeElement)) refocus();
    form.remove();
  });
}
