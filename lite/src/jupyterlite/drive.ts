/**
 * Puts the course's one store under JupyterLite's drive. All that reads or writes a file there, from
 * Python to the Download command, ends in the few methods below.
 */

import { pageData } from "../base/data";
import { alsoClear } from "../saved/clear";
import { compose } from "../saved/lesson-notebook";
import { copyOf, publishedAt, shareEdits } from "../saved/migrate";
import { type Entry, entryAt } from "../saved/notebooks";
import { wasCleared } from "../saved/storage";
import type { Drive, DriveStorage, Edition } from "./app";
import { isSavingLesson } from "./live-lesson";
import { WorkspaceFolder } from "./workspace-folder";

const NEVER_SAVED = "2027-01-01T00:00:00Z";

class SharedStorage implements DriveStorage {
  /** The date of each entry that this tab wrote. */
  private readonly written = new Map<string, string>();

  constructor(
    private readonly own: DriveStorage,
    private readonly folders: WorkspaceFolder[],
  ) {
    // A save may have been on its way as another tab cleared everything.
    alsoClear(async () => {
      for (const [path, date] of this.written) {
        if ((await own.getItem(path))?.last_modified === date) await own.removeItem(path);
      }
    });
  }

  folderOf(path: string): WorkspaceFolder | undefined {
    return this.folders.find((folder) => folder.holds(path));
  }

  async getItem(path: string): Promise<Entry | null> {
    const folder = this.folderOf(path);
    if (folder) return folder.get(path);
    const [found, lesson] = await Promise.all([this.own.getItem(path), publishedAt(path)]);
    if (!lesson) return found;
    if (!found) return entryAt(path, { format: "json", content: compose(lesson) }, NEVER_SAVED);
    const shared = await shareEdits(found);
    if (shared) await this.store(path, shared);
    const entry = shared ?? found;
    const stored = copyOf(lesson, entry);
    return stored ? { ...entry, format: "json", content: compose(lesson, stored) } : entry;
  }

  async setItem(path: string, entry: Entry): Promise<void> {
    const folder = this.folderOf(path);
    if (folder) return this.changing(folder.set(path, entry));
    // Any other way to a lesson's path, such as an upload, brings edits that the page lacks.
    const marked = { ...entry, shared: isSavingLesson(path) ? entry.last_modified : "" };
    await this.store(path, (await shareEdits(marked)) ?? marked);
  }

  async removeItem(path: string): Promise<void> {
    if (wasCleared()) return;
    const folder = this.folderOf(path);
    await (folder ? this.changing(folder.remove(path)) : this.own.removeItem(path));
  }

  async keys(): Promise<string[]> {
    return [...(await this.own.keys()), ...(await this.workspaceEntries()).map(([path]) => path)];
  }

  async iterate(visit: (entry: Entry, path: string) => void): Promise<void> {
    await this.own.iterate(visit);
    for (const [path, entry] of await this.workspaceEntries()) visit(entry, path);
  }

  clear(): Promise<void> {
    return this.own.clear();
  }

  private async store(path: string, entry: Entry): Promise<void> {
    if (wasCleared()) return;
    this.written.set(path, entry.last_modified);
    await this.own.setItem(path, entry);
  }

  private async changing(change: Promise<void>): Promise<void> {
    await change;
    for (const folder of this.folders) folder.forget();
  }

  private async workspaceEntries(): Promise<[string, Entry][]> {
    const all = await Promise.all(this.folders.map((folder) => folder.entries()));
    return all.flatMap((entries) => [...entries]);
  }
}

export async function shareDrive(drive: Drive, editions: Record<string, Edition>): Promise<void> {
  const folders = Object.entries(editions).flatMap(([language, { samples }]) => {
    const paths = [
      `${language}/workspace`,
      ...(language === pageData.language ? ["workspace"] : []),
    ];
    return paths.map((path) => new WorkspaceFolder(path, samples));
  });
  const storage = new SharedStorage(await drive.storage, folders);
  Object.defineProperty(drive, "storage", { value: Promise.resolve(storage) });

  // The storage cannot tell a reading from a look at the size.
  const get = drive.get.bind(drive);
  drive.get = async (path, options) => {
    const plain = decodeURIComponent(path.replace(/^\//, ""));
    if (options?.content) await storage.folderOf(plain)?.noteReading(plain);
    return get(path, options);
  };
}
