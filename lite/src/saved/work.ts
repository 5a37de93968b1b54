import { pageData } from "../base/data";
import { Answer, Copy, Done, Edit, Pass, Place } from "./records";
import { Table } from "./table";

/** By "language/lesson/cell". */
export const edits = new Table("edits", Edit);
/** By exercise id. */
export const passed = new Table("passed", Pass);
/** By "lesson/quiz". */
export const quizzes = new Table("quizzes", Answer);
/** By lesson. */
export const done = new Table("done", Done);
/** One record, "last". */
export const places = new Table("places", Place);

export const tables = { edits, passed, quizzes, done, places };

/** By path: where a second version was put, until the reader has been told. */
export const copies = new Table("copies", Copy);

/** The lesson that has just become done, if this first pass was its last exercise. */
export function lessonFinishedBy(exercise: string): string | undefined {
  const lesson = pageData.lessons.find(({ exercises }) => exercises.includes(exercise));
  return lesson?.exercises.every((id) => passed.get(id)) ? lesson.slug : undefined;
}

export function recordPass(exercise: string, pass: Pass): void {
  const isFirstPass = !passed.get(exercise);
  passed.set(exercise, pass);
  const lesson = isFirstPass && lessonFinishedBy(exercise);
  if (lesson) done.set(lesson, true);
}

/** The code of each passed exercise. Python may run it, so imported code waits to be trusted. */
export function passedCode(): Record<string, string> {
  const trusted = passed.entries().filter(([, pass]) => !pass.held);
  return Object.fromEntries(trusted.map(([exercise, pass]) => [exercise, pass.code]));
}

/** The passed exercises whose cell holds the code that passed in no language. */
export function changedSincePass(): string[] {
  const holds = (exercise: string, code: string) =>
    edits.entries().some(([key, { text }]) => {
      return key.endsWith(`/${exercise}`) && text.trim() === code.trim();
    });
  return passed
    .entries()
    .flatMap(([exercise, { code }]) => (holds(exercise, code) ? [] : exercise));
}

export function importedCode(): [name: string, code: string][] {
  const waiting = <Value extends Edit | Pass>(table: Table<Value>) =>
    table.entries().filter(([, record]) => record.held === "imported");
  return [
    ...waiting(edits).map(([key, edit]): [string, string] => [key, edit.text]),
    ...waiting(passed).map(([key, pass]): [string, string] => [key, pass.code]),
  ];
}

export function trustImportedCode(): void {
  for (const [key, { text, base, held }] of edits.entries()) {
    if (held === "imported") edits.set(key, { text, base });
  }
  for (const [key, { code, held }] of passed.entries()) {
    if (held) passed.set(key, { code });
  }
}
