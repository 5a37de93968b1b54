/** Any cell works when clicked first, because the setup cells above it run first, silently. */

import { notice } from "../base/dom";
import { t } from "../base/language";
import type { Output } from "../kernel/kernel";
import { pythonCall } from "./call";
import type { Cell } from "./cell";
import type { Live } from "./python";

/** Text that the page may not run by itself gives way to the lesson's own. */
function replayText({ draft }: Cell): string {
  return draft.held ? draft.published : draft.text;
}

function explainHeld(cell: Cell, held: Cell | undefined): void {
  if (!held) return;
  const why =
    held.draft.held === "imported"
      ? t("A cell above holds imported code that you have not run. The original version was used.")
      : t("Your version of a cell above had to be stopped. The original version was used.");
  cell.notices.show("setup", notice("", why, held.link(t("Go to that cell"))));
}

export class Setup {
  constructor(private readonly cells: Cell[]) {}

  private above(cell: Cell): Cell[] {
    return this.cells.slice(0, this.cells.indexOf(cell)).filter(({ isSetup }) => isSetup);
  }

  /** Run the setup cells above `cell`, and tell it if one fails. */
  async prepare(cell: Cell, live: Live): Promise<boolean> {
    if (live.isShielded) await live.kernel.execute(pythonCall("restore_definitions"));
    live.isShielded = false;
    const above = this.above(cell);
    explainHeld(
      cell,
      above.find(({ draft }) => draft.held && draft.isEdited),
    );
    const broken = await this.replay(above, live);
    if (!broken) return true;
    const why = t("This cell needs a cell above, which has an error. Fix or reset that one first.");
    cell.notices.show("setup", notice("bad", why, broken.link(t("Go to that cell"))));
    return false;
  }

  /** Run the first setup cells, from the first whose text has not run. Returns one that fails. */
  async replay(setups: Cell[], live: Live): Promise<Cell | undefined> {
    for (const [index, setup] of setups.entries()) {
      const text = replayText(setup);
      if (live.setups[index] === text) continue;
      const outputs: Output[] = [];
      if (await this.run(setup, text, live, (output) => outputs.push(output))) {
        if (setup.element.dataset.state === "error" && !setup.draft.held) setup.clearError();
        continue;
      }

      setup.output.begin();
      for (const output of outputs) setup.output.add(output);
      setup.finish("error", t("Error"));
      return setup;
    }
    return undefined;
  }

  /**
   * An unsolved exercise may replace a definition that other cells rely on. The next `prepare` puts
   * the same objects back: running the setup cells again would undo what the reader added to them.
   */
  async shield(live: Live): Promise<void> {
    await live.kernel.execute(pythonCall("note_definitions", ...live.setups));
    live.isShielded = true;
  }

  /** Run one setup cell. Those below it may have captured what it replaces, so they will run again. */
  async run(cell: Cell, text: string, live: Live, onOutput: (output: Output) => void) {
    live.setups.length = this.above(cell).length;
    const execute = () => live.kernel.execute(text, onOutput);
    const succeeded = (await cell.draft.holdUntilEnd(text, execute)) === "ok";
    if (succeeded) live.setups.push(text);
    return succeeded;
  }
}
