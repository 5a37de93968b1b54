/** What the tests of saved work share. */

import { readArchive } from "../src/saved/archive";
import { clearFiles } from "../src/saved/files";

export const EMPTY = {
  format: "petit-agent-progress",
  version: 1,
  edits: {},
  passed: {},
  quizzes: {},
  done: {},
  places: {},
  files: {},
};

export const readText = (text: string) => readArchive(new File([text], "progress.json"));

export const archiveOf = (sections: object) => readText(JSON.stringify({ ...EMPTY, ...sections }));

export async function forgetAll(): Promise<void> {
  localStorage.clear();
  await clearFiles();
}
