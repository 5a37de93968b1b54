// One number that the page and a worker share, which takes cross-origin isolation.
// It tells how far Stop has got. worker/stoppable.ts is the other end.

export const IDLE = 0;
export const RUNNING = 1;
export const ASKED = 2;
export const RAISED = 3;
/** The reader's code is over. Its trace remains to be drawn. */
export const YIELDED = 4;

const PATIENCE_MILLISECONDS = 1000;
const DRAWING_MILLISECONDS = 15_000;
const POLL_MILLISECONDS = 5;

export type StopSignal = Int32Array;

export function newStopSignal(): StopSignal | undefined {
  // WebKitGTK isolates a page without giving it shared memory.
  const canShare = self.crossOriginIsolated && "SharedArrayBuffer" in self;
  return canShare ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
}

/** Have Python raise KeyboardInterrupt. False if it is still busy after that: end its worker. */
export async function interrupt(
  signal: StopSignal,
  isBusy: () => boolean,
  endWaits: () => void,
): Promise<boolean> {
  const start = performance.now();
  let hasRun = false;
  while (isBusy()) {
    const state = Atomics.compareExchange(signal, 0, RUNNING, ASKED);
    Atomics.notify(signal, 0);
    endWaits();
    hasRun ||= state !== IDLE;
    const hasYielded = hasRun && (state === YIELDED || state === IDLE);
    const patience = hasYielded ? DRAWING_MILLISECONDS : PATIENCE_MILLISECONDS;
    if (performance.now() - start > patience) return false;
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
  return true;
}
