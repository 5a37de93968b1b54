/**
 * Has an idle Python do, unseen, the slow first steps of what the reader is about to run. Python
 * cannot drop an import halfway, so it takes on only what any cell in sight would need first.
 */

import { pythonCall } from "./call";
import type { Cell } from "./cell";
import { type Live, mayWarmUp, python } from "./python";

export class Rehearsal {
  private readonly setups: string[];
  /** How many of the setup cells the reader has reached. The first counts from the start. */
  private reached = 1;
  private readonly rehearsed = new WeakMap<Live, number>();
  private isUnderWay = false;

  constructor(
    cells: Cell[],
    private readonly isIdle: () => boolean,
  ) {
    const setups = cells.filter(({ isSetup }) => isSetup);
    // An SDK is a download, which the data saver leaves for a click.
    this.setups = mayWarmUp ? setups.map(({ draft }) => draft.published) : [];
    const observer = new IntersectionObserver((entries) => {
      for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
        const count = setups.findIndex(({ element }) => element === target) + 1;
        this.reached = Math.max(this.reached, count);
      }
      void this.proceed();
    });
    for (const { element } of setups) observer.observe(element);
  }

  /** One setup cell at a time, so that a click waits for little else. */
  async proceed(): Promise<void> {
    if (this.isUnderWay || python.state !== "ready") return;
    this.isUnderWay = true;
    try {
      const live = await python.ready();
      for (let next = this.rehearsed.get(live) ?? 0; next < this.reached && this.isIdle(); next++) {
        this.rehearsed.set(live, next + 1);
        await live.kernel.execute(pythonCall("rehearse", this.setups[next] ?? ""));
      }
    } catch {
      // Python was stopped. Any other fault shows when a cell meets it.
    }
    this.isUnderWay = false;
  }
}
