/** The box's agent, on a kernel of its own: no cell can hold it up, change it or see it. */

import { pageData } from "../base/data";
import { type Kernel, KernelError, type Output } from "../kernel/kernel";
import { pythonCall } from "../page/call";
import { displayed, session } from "../page/session";
import type { Answer } from "./answer";

const ANSWER = "application/vnd.petit-agent.answer+json";

async function fetchPassages(): Promise<string> {
  try {
    const response = await fetch("search.json");
    if (response.ok) return JSON.stringify(await response.json());
  } catch {
    // Reported below, like a refusal.
  }
  throw new KernelError("download", "search.json");
}

async function call(kernel: Kernel, code: string): Promise<Output[]> {
  const outputs: Output[] = [];
  if ((await kernel.execute(code, (output) => outputs.push(output))) === "ok") return outputs;
  const lacksFile = outputs.some((each) => "notice" in each && each.notice === "download-failed");
  throw lacksFile ? new KernelError("download") : new Error(JSON.stringify(outputs));
}

/** One kernel's life. After `end` or a failure, make another. */
export class Agent {
  private readonly kernel = session.newKernel();
  readonly ready = this.start();

  async ask(question: string): Promise<Answer> {
    await this.ready;
    const hasModel = await session.runPreludes(this.kernel, console.error);
    if (!hasModel) throw new KernelError("crashed");
    const outputs = await call(this.kernel, pythonCall("ask_course", question));
    return outputs.map((output) => displayed(output, ANSWER)).find(Boolean) as Answer;
  }

  end(): void {
    session.endKernel(this.kernel);
  }

  private async start(): Promise<void> {
    const [passages] = await Promise.all([fetchPassages(), this.kernel.start()]);
    await call(this.kernel, pythonCall("load_course", pageData.language, passages));
  }
}
