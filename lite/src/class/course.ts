/** What the build says of the course: see book/petit_book/class_report.py. */

import { pageData, siteRoot } from "../base/data";
import { t } from "../base/language";

export interface Exercise {
  id: string;
  lesson: { slug: string; title: string; number: number };
  /** By language. */
  solutions: Record<string, string>;
}

export interface Course {
  exercises: Exercise[];
  /** The addresses of Python's files: those that a start needs, and the others. */
  start: string[];
  later: string[];
}

interface Listing extends Omit<Course, "exercises"> {
  solutions: Record<string, Record<string, Exercise["solutions"]>>;
}

/** Grading cannot go on, through no fault of a learner's. The message is for the teacher. */
export class Setback extends Error {}

export const inSite = (path: string) => new URL(path, siteRoot).href;

export async function fetchBlob(address: string, options?: RequestInit): Promise<Blob> {
  try {
    const response = await fetch(address, options);
    if (!response.ok) throw new Error(`Status ${response.status}`);
    return await response.blob();
  } catch {
    throw new Setback(
      t(
        "Python could not be downloaded. Check your connection, then try again or reload the page.",
      ),
    );
  }
}

export async function loadCourse(): Promise<Course> {
  const file = await fetchBlob(inSite("class.json"), { cache: "no-cache" });
  const { solutions, start, later }: Listing = JSON.parse(await file.text());
  const exercises = pageData.lessons.flatMap(({ slug, title }, index) =>
    Object.entries(solutions[slug] ?? {}).map(([id, solutions]) => ({
      id,
      lesson: { slug, title, number: index + 1 },
      solutions,
    })),
  );
  return { exercises, start: start.map(inSite), later: later.map(inSite) };
}
