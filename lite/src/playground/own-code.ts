import { notice } from "../base/dom";
import { t } from "../base/language";
import { pythonCall } from "../page/call";
import { displayed, session } from "../page/session";
import { passedCode } from "../saved/work";
import type { Cells } from "./cells";

const FIRST_CELL = "application/vnd.petit-agent.first-cell+json";

/** Fill the first cell with an agent made of the exercises that the reader has passed. */
export async function startFromExercises(cells: Cells): Promise<void> {
  const say = (tone: "" | "bad", text: string) => cells.notices.report("own", notice(tone, text));
  say("", t("Putting your code together…"));
  const call = pythonCall("own_agent", JSON.stringify(passedCode()));
  const outputs = await session.evaluate(call).catch(() => []);
  const made = outputs.map((output) => displayed(output, FIRST_CELL)).find(Boolean);
  if (!made) return say("bad", t("Your code could not be put together. Try again."));
  const { code, note } = made as { code: string; note: string };
  if (!code) return say("", note);
  cells.notices.hide("own");
  cells.setFirst(code, note);
}
