import { pageData } from "../base/data";
import { type Kernel, KernelError, type Output } from "../kernel/kernel";
import { session } from "./session";
import type { Question } from "./stdin";
import { explainLeftOut, KernelWorkspace } from "./workspace";

export type PythonState = "off" | "loading" | "ready";

/** A started kernel, and the texts of the lesson's setup cells that have run on it, in order. */
export interface Live {
  kernel: Kernel;
  setups: string[];
  /** An exercise has run since: see `Setup.shield`. */
  isShielded?: boolean;
}

interface PythonEvents {
  onState(state: PythonState, fraction: number): void;
  onInput(question: Question, signal: AbortSignal): Promise<string>;
}

/** The lesson's Python: started on demand, with the start cell run and the workspace in place. */
export class Python {
  readonly workspace = new KernelWorkspace();
  state: PythonState = "off";
  fraction = 0;
  private current?: { kernel: Kernel; live: Promise<Live> };
  private events?: PythonEvents;

  /** Python may have started already: its present state is reported too. */
  listen(events: PythonEvents): void {
    this.events = events;
    queueMicrotask(() => this.report(this.state, this.fraction));
  }

  ready(): Promise<Live> {
    if (!this.current) {
      const kernel = session.newKernel({
        onProgress: (fraction) => this.state === "loading" && this.report("loading", fraction),
        onFileChange: (path, bytes) => this.workspace.changedByPython(path, bytes),
        onFileLeftOut: explainLeftOut,
        changedFiles: () => this.workspace.takeChanges(),
      });
      kernel.serve("input", (question, signal) =>
        this.events?.onInput(question as Question, signal),
      );
      this.current = { kernel, live: this.start(kernel) };
      this.report("loading");
    }
    return this.current.live;
  }

  async interrupt(): Promise<boolean> {
    return (await this.current?.kernel.interrupt()) ?? true;
  }

  resume(): void {
    this.current?.kernel.resume();
  }

  stop(): void {
    if (!this.current) return;
    session.endKernel(this.current.kernel);
    this.current = undefined;
    this.report("off");
  }

  private async start(kernel: Kernel): Promise<Live> {
    const isCurrent = () => this.current?.kernel === kernel;
    try {
      await kernel.start();
      const outputs: Output[] = [];
      const outcome = await kernel.execute(pageData.start ?? "", (output) => outputs.push(output));
      if (outcome === "error") throw new Error(`The start cell failed: ${JSON.stringify(outputs)}`);
      await this.workspace.attach(kernel);
    } catch (error) {
      if (isCurrent()) this.stop();
      throw error;
    }
    if (isCurrent()) this.report("ready");
    return { kernel, setups: [] };
  }

  private report(state: PythonState, fraction = 0): void {
    this.state = state;
    this.fraction = fraction;
    this.events?.onState(state, fraction);
  }
}

export const python = new Python();

const { connection } = navigator as { connection?: { saveData?: boolean } };
export const mayWarmUp = !connection?.saveData;

export function failureReason(error: unknown): KernelError["reason"] {
  if (error instanceof KernelError) return error.reason;
  console.error(error);
  return "crashed";
}
