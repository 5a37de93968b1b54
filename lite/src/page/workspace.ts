import { t } from "../base/language";
import type { Files, Kernel } from "../kernel/kernel";
import type { LeftOut } from "../kernel/protocol";
import { type Content, onFilesChange, reportTooLarge, savedFiles } from "../saved/files";
import { reportFileProblem } from "../saved/storage";
import { Workspace } from "../saved/workspace";
import { pythonCall } from "./call";
import { displayed } from "./session";

const SAMPLES = "application/vnd.petit-agent.samples+json";

/** Keeps the saved workspace and the copy in this page's kernel in step. */
export class KernelWorkspace extends Workspace {
  /** What the kernel holds. */
  private copy = new Map<string, Content>();
  /** Paths that changed outside this page's kernel since it last heard. */
  private readonly stale = new Set<string>();

  constructor() {
    super();
    onFilesChange((paths) => {
      for (const path of paths) this.stale.add(path);
    });
  }

  /** Call once the start cell has seeded the samples. */
  async attach(kernel: Kernel): Promise<void> {
    await kernel.execute(pythonCall("list_samples"), (output) => {
      const samples = displayed(output, SAMPLES) as Record<string, string> | undefined;
      if (!samples) return;
      const bytes = (text: string) => Uint8Array.from(text, (unit) => unit.charCodeAt(0));
      this.samples = new Map(Object.entries(samples).map(([path, text]) => [path, bytes(text)]));
    });
    this.stale.clear();
    const saved = await savedFiles();
    this.copy = new Map([...this.samples, ...saved]);
    await kernel.writeFiles(saved);
  }

  async refresh(kernel: Kernel): Promise<void> {
    if (this.stale.size > 0) await kernel.writeFiles(await this.takeChanges());
  }

  /** What changed elsewhere. The caller must give it to the kernel. */
  async takeChanges(): Promise<Files> {
    if (this.stale.size === 0) return new Map();
    const paths = [...this.stale];
    this.stale.clear();
    const files = await this.files();
    const changes = new Map(paths.map((path) => [path, files.get(path) ?? null]));
    for (const [path, content] of changes) this.copy.set(path, content);
    return changes;
  }

  changedByPython(path: string, bytes: Content): void {
    this.rewrite(path, this.copy.get(path) ?? null, bytes);
    this.copy.set(path, bytes);
  }
}

export function explainLeftOut(name: string, why: LeftOut): void {
  if (why === "too-large") reportTooLarge([name]);
  else reportFileProblem(t("{name} is not saved: only files in workspace/ are.", { name }));
}
