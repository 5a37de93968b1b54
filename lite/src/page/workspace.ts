import type { Kernel } from "../kernel/kernel";
import {
  type Changes,
  changeFiles,
  keepFiles,
  onFilesChange,
  sameBytes,
  savedFiles,
  withChanges,
} from "../saved/files";
import { pythonCall } from "./call";
import { displayed } from "./session";

const SAMPLES = "application/vnd.petit-agent.samples+json";

/** The files that Python sees: the lesson's samples, under the reader's saved changes. */
export class Workspace {
  private samples = new Map<string, Uint8Array>();
  /** Paths that changed outside this page's kernel since it last heard. */
  private readonly stale = new Set<string>();

  constructor() {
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
    await kernel.writeFiles(await savedFiles());
  }

  async refresh(kernel: Kernel): Promise<void> {
    if (this.stale.size === 0) return;
    const paths = [...this.stale];
    this.stale.clear();
    const files = await this.files();
    await kernel.writeFiles(new Map(paths.map((path) => [path, files.get(path) ?? null])));
  }

  changedByPython(path: string, bytes: Uint8Array | null): void {
    keepFiles(this.change(path, bytes));
  }

  put(path: string, bytes: Uint8Array | null): Promise<void> {
    return changeFiles(this.change(path, bytes));
  }

  async files(): Promise<Map<string, Uint8Array>> {
    const all = [...withChanges(this.samples, await savedFiles())];
    return new Map(all.filter((file): file is [string, Uint8Array] => file[1] !== null));
  }

  async changedSamples(): Promise<string[]> {
    return [...(await savedFiles()).keys()].filter((path) => this.samples.has(path));
  }

  private change(path: string, bytes: Uint8Array | null): Changes {
    const sample = this.samples.get(path);
    const isAsPublished = bytes && sample ? sameBytes(bytes, sample) : !bytes && !sample;
    return new Map([[path, isAsPublished ? undefined : bytes]]);
  }
}
