import { element, find, onAction } from "../base/dom";
import { t } from "../base/language";
import { passed, recordPass } from "../saved/work";
import type { Cell } from "./cell";
import type { Runner } from "./runner";
import { remindToExport } from "./safekeeping";

function offerHints(exercise: HTMLElement): void {
  const ask = find(exercise, '[data-action="hint"]');
  ask.addEventListener("click", () => {
    const [next, ...later] = exercise.querySelectorAll<HTMLElement>("[data-hint][hidden]");
    if (next) next.hidden = false;
    next?.scrollIntoView({ block: "nearest" });
    // Not `disabled`, which would drop the keyboard's focus.
    if (later.length === 0) ask.setAttribute("aria-disabled", "true");
  });
}

function offerSolution(exercise: HTMLElement): void {
  const toggle = find(exercise, '[data-action="solution"]');
  const panel = find(exercise, "[data-solution-panel]");
  toggle.addEventListener("click", () => {
    panel.hidden = !panel.hidden;
    toggle.setAttribute("aria-expanded", String(!panel.hidden));
    if (!panel.hidden) panel.scrollIntoView({ block: "nearest" });
  });
}

export function wakeExercise(cell: Cell, runner: Runner): void {
  const id = cell.element.dataset.exercise ?? "";
  const onPassed = (code: string) => {
    recordPass(id, { code });
    void remindToExport(cell.notices);
  };
  onAction(cell.element, "check", () => runner.check(cell, onPassed));
  for (const action of ["hint", "solution"]) {
    onAction(cell.element, action, () => cell.putFirst("help"));
  }
  offerHints(cell.element);
  offerSolution(cell.element);

  const badge = element("span", { class: "passed-badge" }, t("Already passed"));
  find(cell.element, ".cell-label").append(badge);
  const showPass = () => {
    badge.hidden = !passed.get(id);
  };
  passed.onChange(showPass);
  showPass();
}
