/** The answers in an exported file. What the file says of them decides nothing. */

import { pageData } from "../base/data";
import type { Archive } from "../saved/archive";
import type { Exercise } from "./course";

export interface Answer {
  code: string;
  /** A check reads its edition's sample files. A pass does not say which edition it came from. */
  languages: string[];
}

/** The code that the file says passed, then what the cell holds now, in each edition. */
export function answersTo({ id, lesson, solutions }: Exercise, archive: Archive): Answer[] {
  const isMine = (language: string) => Number(language === pageData.language);
  const editions = Object.keys(solutions).sort((a, b) => isMine(b) - isMine(a));
  const edits = editions.flatMap((language) => {
    const edit = archive.edits.get(`${language}/${lesson.slug}/${id}`);
    return edit && edit.text !== edit.base ? [{ code: edit.text, languages: [language] }] : [];
  });
  const pass = archive.passed.get(id);
  if (!pass || edits.some(({ code }) => code === pass.code)) return edits;
  return [{ code: pass.code, languages: editions }, ...edits];
}
