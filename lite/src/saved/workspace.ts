import {
  type Changes,
  type Content,
  changeFiles,
  keepFiles,
  sameBytes,
  savedFiles,
  withChanges,
} from "./files";

/** The files that one Python sees: a language's samples, under the reader's saved changes. */
export class Workspace {
  constructor(public samples = new Map<string, Uint8Array>()) {}

  async files(): Promise<Map<string, Uint8Array>> {
    const all = [...withChanges(this.samples, await savedFiles())];
    return new Map(all.filter((file): file is [string, Uint8Array] => file[1] !== null));
  }

  put(path: string, bytes: Content): Promise<void> {
    return changeFiles(this.change(path, bytes));
  }

  /** Keep what a writer made of `before`. If the file has since changed elsewhere, both are kept. */
  rewrite(path: string, before: Content, bytes: Content): void {
    // SQLite opens its file for writing even to read it.
    if (!sameBytes(before, bytes)) keepFiles(this.change(path, bytes), this.change(path, before));
  }

  async changedSamples(): Promise<string[]> {
    return [...(await savedFiles()).keys()].filter((path) => this.samples.has(path));
  }

  private change(path: string, bytes: Content): Changes {
    const isAsPublished = sameBytes(bytes, this.samples.get(path) ?? null);
    return new Map([[path, isAsPublished ? undefined : bytes]]);
  }
}
