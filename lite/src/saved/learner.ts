/** The name that a reader may put on their export. Importing a file never changes it. */

import * as v from "valibot";
import { Table } from "./table";

export const MAX_NAME_LENGTH = 60;
export const Name = v.pipe(v.string(), v.maxLength(MAX_NAME_LENGTH));

const learner = new Table("learner", Name);

export const learnerName = () => learner.get("name") ?? "";

export const setLearnerName = (name: string) => learner.set("name", name || undefined);

/** Letters and digits of any script are safe in a file's name on every system. */
export function exportFileName(): string {
  const words = learnerName().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${[...words, "petit-agent-progress"].join("-")}.json`;
}
