/** Records how far the reader has got, and shows it in the contents and on the home page. */

import { type LessonSummary, pageData } from "../base/data";
import { element, find } from "../base/dom";
import { t } from "../base/language";
import { done, edits, passed, places, quizzes, tables } from "../saved/work";

export function courseProgress() {
  const edited = new Set(edits.keys().map((key) => key.split("/")[1]));
  const countPassed = (ids: string[]) => ids.filter((id) => passed.get(id)).length;
  return pageData.lessons.map((lesson) => {
    const { slug } = lesson;
    const passes = countPassed(lesson.exercises);
    const extras = countPassed(lesson.optional);
    const answers = lesson.quizzes.flatMap((id) => quizzes.get(`${slug}/${id}`) ?? []);
    const rightAnswers = answers.filter(({ right }) => right).length;
    const isStarted =
      passes + extras + answers.length > 0 ||
      edited.has(slug) ||
      places.get("last")?.lesson === slug;
    const state = done.get(slug) ? "done" : isStarted ? "started" : "new";
    return { ...lesson, state, passes, extras, rightAnswers } as const;
  });
}

/** Show now, then after each burst of changes: an import in another tab makes thousands. */
export function showAndFollow(show: () => void): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  for (const table of Object.values(tables)) {
    table.onChange(() => {
      clearTimeout(timer);
      timer = setTimeout(show, 50);
    });
  }
  show();
}

function markContents(): void {
  for (const { slug, state } of courseProgress()) {
    for (const link of document.querySelectorAll<HTMLElement>(`a[data-lesson="${slug}"]`)) {
      if (state !== "new") link.dataset.progress = state;
      else delete link.dataset.progress;
    }
  }
}

export function resumeLink(): HTMLElement | string {
  const place = places.get("last");
  const index = pageData.lessons.findIndex(({ slug }) => slug === place?.lesson);
  if (index < 0) return "";
  const ahead = pageData.lessons.slice(index);
  const lesson = ahead.find(({ slug }) => !done.get(slug)) ?? (ahead[0] as LessonSummary);
  const cell = lesson.slug === place?.lesson && place.cell;
  const href = `${lesson.slug}.html${cell ? `#cell-${encodeURIComponent(cell)}` : ""}`;
  const label = t("Resume lesson {number}", { number: lesson.number });
  return element("a", { href, class: "button primary" }, label);
}

export function showProgress(): void {
  showAndFollow(markContents);
  const resume = document.querySelector("[data-resume]");
  if (resume) showAndFollow(() => resume.replaceChildren(resumeLink()));
}

function followPlace(lesson: string): void {
  // Not on a reload, which is also how an open tab follows "Clear everything".
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit?.type !== "reload" && places.get("last")?.lesson !== lesson) {
    places.set("last", { lesson });
  }
  for (const cell of document.querySelectorAll<HTMLElement>("[data-cell]")) {
    // Safari does not focus a button that is clicked.
    for (const type of ["keydown", "click"]) {
      cell.addEventListener(type, () => {
        const place = { lesson, cell: cell.dataset.cell };
        const last = places.get("last");
        if (last?.lesson !== lesson || last.cell !== place.cell) places.set("last", place);
      });
    }
  }
}

function followQuiz(lesson: string, quiz: HTMLElement): void {
  const key = `${lesson}/${quiz.dataset.quiz}`;
  for (const option of quiz.querySelectorAll<HTMLDetailsElement>(".quiz-option")) {
    option.addEventListener("toggle", () => {
      // Reading the other explanations afterwards does not undo a right answer.
      if (!option.open || quizzes.get(key)?.right) return;
      quizzes.set(key, { right: option.classList.contains("right") });
    });
  }
  const badge = element("span", { class: "passed-badge" }, `✓ ${t("Answered")}`);
  quiz.append(badge);
  const show = () => {
    badge.hidden = !quizzes.get(key)?.right;
  };
  quizzes.onChange(show);
  show();
}

function offerDoneBox(lesson: string): void {
  const box = element("input", { type: "checkbox", "data-lesson-done": "" });
  const label = element("label", { class: "lesson-done" }, box, t("I have finished this lesson"));
  find(document, "article").after(label);
  box.addEventListener("change", () => done.set(lesson, box.checked || undefined));
  const show = () => {
    box.checked = done.get(lesson) === true;
  };
  done.onChange(show);
  show();
}

export function recordProgress(lesson: string): void {
  followPlace(lesson);
  for (const quiz of document.querySelectorAll<HTMLElement>("[data-quiz]"))
    followQuiz(lesson, quiz);
  offerDoneBox(lesson);
}
