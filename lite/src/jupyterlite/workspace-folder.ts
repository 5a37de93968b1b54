import { toUint8Array } from "js-base64";
import { type Content, filesWritten, onFilesChange } from "../saved/files";
import { fingerprint } from "../saved/lesson-notebook";
import { asDocument, bytesOf, type Entry, entryAt, foldersOf } from "../saved/notebooks";
import { Workspace } from "../saved/workspace";

// The store keeps no dates. JupyterLab tells by `hash` that a file has changed.
const OPENED = new Date().toISOString();

/** The workspace as a folder of JupyterLite's, for its file browser, its editors and its Python. */
export class WorkspaceFolder {
  private readonly workspace: Workspace;
  private files?: Promise<Map<string, Uint8Array>>;
  /** What this tab last read or wrote. */
  private readonly seen = new Map<string, Content>();
  /** What the store has no place for: empty folders, and uploads under way. */
  private readonly passing = new Map<string, Entry>();

  /** JupyterLite removes a folder before what it holds. */
  private readonly removed = new Set<string>();

  constructor(
    readonly path: string,
    samples: Record<string, string>,
  ) {
    const decoded = Object.entries(samples).map(
      ([name, text]) => [name, toUint8Array(text)] as const,
    );
    this.workspace = new Workspace(new Map(decoded));
    onFilesChange(() => this.forget());
  }

  holds(path: string): boolean {
    return `${path}/`.startsWith(`${this.path}/`);
  }

  /** The store has changed. */
  forget(): void {
    this.files = undefined;
  }

  /** Every file and folder, without content. */
  async entries(): Promise<Map<string, Entry>> {
    const entries = new Map([[this.path, entryAt(this.path, undefined, OPENED)], ...this.passing]);
    for (const [name, { length: size }] of await this.read()) {
      const path = `${this.path}/${name}`;
      for (const folder of foldersOf(path).filter((each) => this.holds(each))) {
        entries.set(folder, entryAt(folder, undefined, OPENED));
      }
      entries.set(path, { ...entryAt(path, { format: "base64", content: null }, OPENED), size });
    }
    return entries;
  }

  async get(path: string): Promise<Entry | null> {
    const bytes = (await this.read()).get(this.nameOf(path));
    if (this.passing.has(path) || !bytes) {
      return this.passing.get(path) ?? (await this.entries()).get(path) ?? null;
    }
    const document = asDocument(bytes);
    const about = { size: bytes.length, hash: fingerprint(String(document.content)) };
    return { ...entryAt(path, document, OPENED), ...about };
  }

  async noteReading(path: string): Promise<void> {
    const name = this.nameOf(path);
    this.seen.set(name, (await this.read()).get(name) ?? null);
  }

  async set(path: string, entry: Entry): Promise<void> {
    this.removed.delete(path);
    // Until its last part, an upload holds raw bytes under the name of base 64.
    const isPartial = entry.format === "base64" && /[^A-Za-z0-9+/=]/.test(String(entry.content));
    if (entry.type === "directory" || isPartial) this.passing.set(path, entry);
    else await this.write(path, bytesOf(entry));
  }

  /** The folder of the last file stays, as on a disk. */
  async remove(path: string): Promise<void> {
    const folder = foldersOf(path).at(-1) ?? "";
    if (this.holds(folder) && !this.removed.has(folder)) this.passing.set(folder, entryAt(folder));
    this.removed.add(path);
    await this.write(path, null);
  }

  private async write(path: string, bytes: Content): Promise<void> {
    const name = this.nameOf(path);
    const present = (await this.read()).get(name) ?? null;
    this.passing.delete(path);
    // A file that is being created, or that was never read, starts from what is there.
    this.workspace.rewrite(name, present && (this.seen.get(name) ?? present), bytes);
    this.seen.set(name, bytes);
    await filesWritten();
  }

  private read(): Promise<Map<string, Uint8Array>> {
    this.files ??= this.workspace.files();
    return this.files;
  }

  private nameOf(path: string): string {
    return path.slice(this.path.length + 1);
  }
}
