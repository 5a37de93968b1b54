import { button, notice } from "../base/dom";
import { t } from "../base/language";
import type { Output } from "../kernel/kernel";
import { filesWritten } from "../saved/files";
import { pythonCall } from "./call";
import { Cell } from "./cell";
import { type Live, type PythonState, python } from "./python";
import { type Interruption, type Job, Queue } from "./queue";
import { Rehearsal } from "./rehearsal";
import { displayed, session } from "./session";
import { Setup } from "./setup";

const VERDICT = "application/vnd.petit-agent.verdict+json";

export function explainInterruption(why: Exclude<Interruption, "cancelled">): string {
  const reset = t("Variables were reset. The starting definitions come back at the next run.");
  return {
    interrupted: `${t("Stopped.")} ${t("Variables are kept.")}`,
    stopped: `${t("Stopped.")} ${reset}`,
    memory: `${t("Python ran out of memory.")} ${reset}`,
    crashed: `${t("Python stopped unexpectedly.")} ${reset}`,
    download: t(
      "Python could not be downloaded. Check your connection, then try again or reload the page.",
    ),
  }[why];
}

/** With no output, a beginner cannot tell that the cell worked. */
function describeSuccess({ output, isExercise }: Cell): string {
  if (!output.isEmpty) return t("Done");
  return isExercise ? t("Done. Now try Check.") : t("It worked. This code prints nothing.");
}

/** Runs the lesson's cells and checks, and keeps each cell's state true. */
export class Runner {
  readonly cells: Cell[];
  onRun?: () => void;
  private readonly queue: Queue;
  readonly setup: Setup;

  constructor(elements: HTMLElement[], onState: (state: PythonState, fraction: number) => void) {
    this.cells = elements.map((element, index) => new Cell(element, index + 1, this));
    this.setup = new Setup(this.cells);
    const isIdle = () => !this.queue.current && this.queue.waiting.length === 0;
    const rehearsal = new Rehearsal(this.cells, isIdle);
    python.listen({
      onState: (state, fraction) => {
        onState(state, fraction);
        this.showWaiting();
        void rehearsal.proceed();
      },
      onInput: (question, signal) =>
        (this.queue.current?.cell ?? this.queue.current)?.ask?.(question, signal) ??
        Promise.reject(new Error("input() needs a running cell.")),
    });
    this.queue = new Queue(python, () => this.showWaiting());
  }

  run(cell: Cell): void {
    this.submit(
      cell,
      () => this.run(cell),
      async (live, text) => {
        if (!(await this.setup.prepare(cell, live))) return ["error", t("Not run")];
        const show = (output: Output) => cell.output.add(output);
        if (cell.isExercise) await this.setup.shield(live);
        const succeeded = cell.isSetup
          ? await this.setup.run(cell, text, live, show)
          : (await live.kernel.execute(text, show)) === "ok";
        if (succeeded) return ["done", describeSuccess(cell)];
        return [
          "error",
          "expectError" in cell.element.dataset ? t("Error, as planned") : t("Error"),
        ];
      },
    );
  }

  check(cell: Cell, onPassed: (code: string) => void): void {
    const { dataset } = cell.element;
    this.submit(
      cell,
      () => this.check(cell, onPassed),
      async ({ kernel }, text) => {
        let passed = false;
        const outcome = await kernel.execute(
          pythonCall("check", dataset.exercise ?? "", text),
          (output) => {
            const verdict = displayed(output, VERDICT);
            if (verdict) passed = Object(verdict).passed === true;
            cell.output.add(output);
          },
        );
        if (passed) onPassed(text);
        cell.setVerdict(passed, text);
        return [outcome === "ok" ? "done" : "error", passed ? t("Passed") : t("Not yet")];
      },
    );
  }

  /** An exercise that the reader has not touched is left for them to do. */
  runAll(): void {
    for (const cell of this.cells) {
      if (!cell.isExercise || cell.draft.isEdited) this.run(cell);
    }
  }

  stop(cell: Cell): void {
    const isNext = !this.queue.current && this.queue.waiting[0]?.cell === cell;
    if (this.queue.current?.cell !== cell) {
      this.queue.cancel((job) => isNext || job.cell === cell);
      return;
    }
    void this.queue.interrupt();
    cell.setState("running", t("Stopping…"));
  }

  restart(): void {
    this.queue.abort("stopped");
    // A failure to start shows on the next cell that needs Python.
    python.ready().catch(() => {});
  }

  evaluate(code: string, signal?: AbortSignal): Promise<Output[]> {
    return new Promise((resolve, reject) => {
      const outputs: Output[] = [];
      const collect = (output: Output) => outputs.push(output);
      const work = async (live: Live) => {
        if (await this.catchUp(live, collect)) await live.kernel.execute(code, collect);
        resolve(outputs);
      };
      this.enqueue({ text: code, work, onInterrupted: (why) => reject(new Error(why)) }, signal);
    });
  }

  /** Work that is no cell's, in its turn. `signal` acts as Stop. */
  enqueue(job: Job, signal?: AbortSignal): void {
    signal?.addEventListener("abort", () => {
      if (this.queue.current === job) void this.queue.interrupt();
      else this.queue.cancel((waiting) => waiting === job);
    });
    this.queue.add(job);
  }

  private submit(
    cell: Cell,
    retry: () => void,
    work: (live: Live, text: string) => Promise<["done" | "error", string]>,
  ): void {
    const { text } = cell.draft;
    const { current } = this.queue;
    if (current?.cell === cell) {
      // A second click changes nothing; corrected code takes over from the run that does not end.
      if (current.text === text && current !== this.queue.stopping) return;
      this.stop(cell);
    } else cell.notices.hide("interrupted");
    this.queue.cancel((job) => job.cell === cell);
    cell.notices.hide("setup");
    cell.notices.hide("file");
    this.onRun?.();
    cell.draft.release();
    cell.putFirst("output");
    delete cell.element.dataset.result;
    this.queue.add({
      cell,
      text,
      work: async (live) => {
        cell.setState("running", t("Running…"));
        cell.output.begin();
        const isReady = await this.catchUp(live, (output) => cell.output.add(output));
        const [state, status] = isReady ? await work(live, text) : ["error" as const, t("Not run")];
        await filesWritten();
        // Stop may have come, and another run begun, while the files were being saved.
        if (this.queue.current?.cell !== cell) return;
        if (!this.queue.waiting.some((job) => job.cell === cell)) cell.finish(state, status);
      },
      onInterrupted: (why) => this.showInterruption(cell, why, retry),
    });
  }

  /** Bring Python up to date with the files and the chosen model. */
  async catchUp({ kernel }: Live, onError: (output: Output) => void): Promise<boolean> {
    await python.workspace.refresh(kernel);
    return session.runPreludes(kernel, onError);
  }

  private showInterruption(cell: Cell, why: Interruption, retry: () => void): void {
    if (why === "cancelled") return void cell.setState("idle");
    // The cell runs again at once, and has lost nothing.
    if (why === "interrupted" && this.queue.waiting.some((job) => job.cell === cell)) return;
    const isStop = why === "stopped" || why === "interrupted";
    const message = notice(isStop ? "" : "bad", explainInterruption(why));
    if (why === "download") message.append(button(t("Retry"), retry));
    cell.notices.show("interrupted", message);
    cell.setState(isStop ? "idle" : "error");
  }

  private showWaiting(): void {
    const percent = Math.floor(python.fraction * 10) * 10;
    const busy = this.queue.current?.cell;
    for (const { cell } of this.queue.waiting) {
      if (busy && busy === cell) cell.setState("queued", t("Stopping…"));
      else if (busy) cell?.setState("queued", busy.link(t("Waiting for another cell")));
      else if (python.state === "ready") cell?.setState("queued");
      else if (percent >= 90) cell?.setState("queued", t("Starting Python…"));
      else cell?.setState("queued", t("Loading Python: {percent}%", { percent }));
    }
  }
}
