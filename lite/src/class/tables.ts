/** Who is stuck where, and the hardest exercises. */

import { element } from "../base/dom";
import { t } from "../base/language";
import { showAnswer, VERDICTS } from "./answer-dialog";
import type { Exercise } from "./course";
import type { Learner } from "./grading";
import type { Verdict } from "./protocol";

const HARDEST_SHOWN = 5;

const heading = (...content: (Node | string)[]) => element("th", { scope: "col" }, ...content);

function table(head: HTMLElement[], rows: HTMLElement[]): HTMLElement {
  return element("table", {}, element("thead", {}, ...head), element("tbody", {}, ...rows));
}

function mark(verdict: Verdict): HTMLElement {
  const attributes = { class: "class-mark", "data-verdict": verdict, "aria-hidden": "true" };
  return element("span", attributes, VERDICTS[verdict].mark);
}

export function legend(): HTMLElement {
  const items = Object.entries(VERDICTS).map(([verdict, { label }]) =>
    element("li", {}, mark(verdict as Verdict), label),
  );
  const blank = element("span", { class: "class-mark", "aria-hidden": "true" }, "·");
  return element(
    "ul",
    { class: "class-legend" },
    ...items,
    element("li", {}, blank, t("No answer")),
  );
}

function learnerRow(learner: Learner, number: number, exercises: Exercise[]): HTMLElement {
  const { name, file, results } = learner;
  const who = name || file;
  const cells = exercises.map((exercise) => {
    const result = results.get(exercise.id);
    if (!result) return element("td", { class: "class-blank" });
    const label = `${who}, ${exercise.id}, ${VERDICTS[result.verdict].label}`;
    const id = `answer-${number}-${exercise.id}`;
    const attributes = { type: "button", id, "aria-label": label, title: label };
    const open = element("button", attributes, mark(result.verdict));
    open.addEventListener("click", () => showAnswer(who, exercise, result));
    return element("td", {}, open);
  });
  // The number tells apart two learners of one name, whose files have one name too.
  const title = [
    element("span", {}, `${number} `),
    element("bdi", {}, who),
    name && element("small", { title: file }, ` ${file}`),
  ];
  const header = element("th", { scope: "row" }, element("div", {}, ...title));
  return element("tr", {}, header, ...cells);
}

/** Lessons that nobody has touched are left out. */
export function classTable(all: Exercise[], learners: Learner[]): HTMLElement {
  const answered = all.filter(({ id }) => learners.some(({ results }) => results.has(id)));
  const slugs = new Set(answered.map(({ lesson }) => lesson.slug));
  const exercises = all.filter(({ lesson }) => slugs.has(lesson.slug));
  const lessons = [...slugs].map((slug) => {
    const own = exercises.filter(({ lesson }) => lesson.slug === slug);
    const { number, title } = (own[0] as Exercise).lesson;
    const link = element("a", { href: `${slug}.html`, target: "_blank", title }, `${number}`);
    return element("th", { scope: "col", colspan: `${own.length}` }, link);
  });
  const names = exercises.map(({ id }) => heading(element("span", { class: "class-id" }, id)));
  return table(
    [
      element("tr", {}, element("th", { scope: "row" }, t("Lesson")), ...lessons),
      element("tr", {}, heading(t("Learner")), ...names),
    ],
    learners.map((learner, index) => learnerRow(learner, index + 1, exercises)),
  );
}

export function hardestTable(exercises: Exercise[], learners: Learner[]): HTMLElement {
  const hardest = exercises
    .map((exercise) => {
      const verdicts = learners.flatMap(({ results }) => results.get(exercise.id)?.verdict ?? []);
      const failures = verdicts.filter((verdict) => verdict === "failed").length;
      return { ...exercise, failures, answers: verdicts.length };
    })
    .filter(({ failures }) => failures > 0)
    .sort((a, b) => b.failures - a.failures || a.answers - b.answers)
    .slice(0, HARDEST_SHOWN);
  if (hardest.length === 0) return element("p", {}, t("No answer fails its check."));
  const rows = hardest.map(({ id, lesson, failures, answers }) => {
    const link = element("a", { href: `${lesson.slug}.html#cell-${id}`, target: "_blank" }, id);
    const figures = [lesson.number, failures, answers].map((n) => element("td", {}, `${n}`));
    return element("tr", {}, element("th", { scope: "row" }, link), ...figures);
  });
  const titles = [t("Exercise"), t("Lesson"), t("Failures"), t("Answers")];
  return table([element("tr", {}, ...titles.map((title) => heading(title)))], rows);
}
