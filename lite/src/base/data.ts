/** What the book's build tells the page about itself. */

import type { Runtime } from "./runtime";

export interface LessonSummary {
  slug: string;
  /** Digits, or a letter for a lesson whose file name has no number. */
  number: string;
  title: string;
  /** The exercises that make the lesson done. */
  exercises: string[];
  optional: string[];
  quizzes: string[];
}

interface PageData {
  scripts: Record<string, string>;
  runtime: Runtime;
  language: string;
  root: string;
  slug: string;
  /** The source of the lesson's hidden first cell; null on a plain page. */
  start: string | null;
  lessons: LessonSummary[];
  messages: Record<string, string>;
}

export const pageData: PageData = JSON.parse(
  document.getElementById("page-data")?.textContent ?? "",
);

export const siteRoot = new URL(pageData.root, location.href);
