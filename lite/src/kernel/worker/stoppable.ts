// The JavaScript half of petit_agent/course/stop.py, for the lesson page and for JupyterLite.
import type { PyodideAPI } from "pyodide";
import { ASKED, IDLE, RAISED, RUNNING, type StopSignal, YIELDED } from "../stop-signal";

const SIGINT = 2;
// Python lets a signal pass when it is outside the reader's code, so the signal is repeated.
const REPEAT_MILLISECONDS = 10;
const IDLE_POLL_MILLISECONDS = 50;

/** A busy worker runs no timer, so these are its only chances to send what it has held back. */
export interface Moments {
  whileBusy?(): void;
  beforePause?(): void;
}

export function makeStoppable(
  pyodide: PyodideAPI,
  shared: StopSignal | undefined,
  { whileBusy, beforePause }: Moments = {},
): void {
  const signal = shared ?? new Int32Array(1);
  const state = () => Atomics.load(signal, 0);
  const move = (from: number, to: number) => Atomics.compareExchange(signal, 0, from, to) === from;
  let signalled = 0;
  let poll: ReturnType<typeof setInterval> | undefined;

  // Python polls this. Even unshared it matters: WebKit ends a worker only while it runs JavaScript.
  const buffer = {
    get 0() {
      whileBusy?.();
      if (state() !== ASKED || performance.now() - signalled < REPEAT_MILLISECONDS) return 0;
      signalled = performance.now();
      return SIGINT;
    },
    set 0(_taken) {},
  };
  pyodide.setInterruptBuffer(buffer as unknown as Int32Array);

  pyodide.registerJsModule("_petit_stop", {
    is_shared: !!shared,
    begin() {
      Atomics.store(signal, 0, RUNNING);
      poll = setInterval(() => state() === ASKED && stop.wake(), IDLE_POLL_MILLISECONDS);
    },
    is_asked: () => state() > RUNNING,
    take: () => move(ASKED, RAISED),
    sleep(seconds: number) {
      beforePause?.();
      const end = performance.now() + seconds * 1000;
      for (let now = state(); now !== ASKED && performance.now() < end; now = state()) {
        Atomics.wait(signal, 0, now, end - performance.now());
      }
    },
    yielded: () => move(RAISED, YIELDED) || move(ASKED, YIELDED),
    end() {
      clearInterval(poll);
      beforePause?.();
      Atomics.store(signal, 0, IDLE);
    },
  });
  const stop = pyodide.runPython(`
import _petit_stop
petit_agent.course.stop.Stop(pyodide_kernel.ipython_shell, _petit_stop)
`);
}
