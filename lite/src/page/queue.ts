import type { KernelError } from "../kernel/kernel";
import type { Cell } from "./cell";
import { failureReason, type Live, type Python } from "./python";
import type { Question } from "./stdin";

/** Why a job ended early. "cancelled" and "interrupted" leave Python and its variables as they were. */
export type Interruption = KernelError["reason"] | "cancelled";

export interface Job {
  cell?: Cell;
  /** The code that the reader asked for. */
  text: string;
  work(live: Live): Promise<void>;
  /** Answers input() for a job that has no cell. */
  ask?(question: Question, signal: AbortSignal): Promise<string>;
  onInterrupted(why: Interruption): void;
}

/** Everything that runs on the lesson's Python, one job at a time, in the order asked. */
export class Queue {
  waiting: Job[] = [];
  current?: Job;
  /** The running job, once Stop has been asked of it. */
  stopping?: Job;
  private isDraining = false;

  constructor(
    private readonly python: Python,
    private readonly onChange: () => void,
  ) {}

  add(job: Job): void {
    this.waiting.push(job);
    this.onChange();
    if (!this.isDraining) void this.drain();
  }

  cancel(isCancelled: (job: Job) => boolean, why: Interruption = "cancelled"): void {
    const cancelled = this.waiting.filter(isCancelled);
    this.waiting = this.waiting.filter((job) => !isCancelled(job));
    for (const job of cancelled) job.onInterrupted(why);
  }

  /** Stop the running job and cancel all that wait. Python ends only if the job will not. */
  async interrupt(): Promise<void> {
    this.cancel(() => true);
    const job = this.current;
    if (!job || this.stopping === job) return;
    this.stopping = job;
    if ((await this.python.interrupt()) || this.current !== job) return;
    this.current = undefined;
    this.python.stop();
    job.onInterrupted("stopped");
    this.onChange();
    // A failure to start shows on the next cell that needs Python.
    this.python.ready().catch(() => {});
  }

  /** End Python, the running job and all that wait. */
  abort(why: Interruption): void {
    const { current } = this;
    this.current = undefined;
    this.python.stop();
    current?.onInterrupted(why);
    // With no job running, Python failed to start: those that wait hear why.
    this.cancel(() => true, current || why === "stopped" ? "cancelled" : why);
  }

  private async drain(): Promise<void> {
    this.isDraining = true;
    while (this.waiting.length > 0) {
      try {
        const live = await this.python.ready();
        this.current = this.waiting.shift();
        this.onChange();
        await this.current?.work(live);
      } catch (error) {
        const reason = failureReason(error);
        if (reason === "interrupted") this.current?.onInterrupted(reason);
        else if (reason !== "stopped") this.abort(reason);
      }
      this.current = undefined;
      if (this.stopping) this.python.resume();
      this.stopping = undefined;
    }
    this.isDraining = false;
  }
}
