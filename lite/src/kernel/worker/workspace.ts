// Keeps the page informed of workspace/. A busy worker runs no timer, and Stop gives no warning,
// so a change is reported from within the system call that makes it.
import type { Files, FromWorker } from "../protocol";
import { type FileSystem, parentOf } from "./file-system";

const HOME = "/home/pyodide/";
const WORKSPACE = `${HOME}workspace/`;
// What programs keep for themselves, such as .ipython/ and __pycache__/.
const HOUSEKEEPING = /\/(\.|__)/;
const LARGEST_REPORTED = 16_000_000;
// An endless loop of writes must not swamp the page. Past this allowance, in bytes, changes wait
// for the next call or the cell's end. A report costs its size and a fixed part.
const ALLOWANCE = 20_000_000;
const ALLOWANCE_PER_MILLISECOND = 4_000;
const COST_OF_A_REPORT = 20_000;

export class Workspace {
  readonly #fs: FileSystem;
  readonly #report: (message: FromWorker) => void;
  readonly #changed = new Set<string>();
  readonly #outside = new Set<string>();
  #watching = false;
  #allowance = ALLOWANCE;
  #refilled = performance.now();

  constructor(fs: FileSystem, report: (message: FromWorker) => void) {
    this.#fs = fs;
    this.#report = report;
    const { close, doTruncate, open, rename, unlink, write } = fs;
    fs.open = (path, ...rest) => {
      const creates = typeof rest[0] === "number" && rest[0] & 0o100;
      const stream = open(path, ...rest);
      if (creates) this.#mark([fs.getPath(stream.node)]);
      return stream;
    };
    fs.doTruncate = (stream, node, length) => {
      doTruncate(stream, node, length);
      this.#mark([fs.getPath(node)]);
    };
    fs.write = (stream, ...rest) => {
      const written = write(stream, ...rest);
      this.#mark([fs.getPath(stream.node)]);
      // Half the allowance is kept for files that are finished.
      this.#flushAbove(ALLOWANCE / 2);
      return written;
    };
    fs.close = (stream) => {
      close(stream);
      this.#flushAbove(0);
    };
    fs.unlink = (path) => {
      const before = this.#filesAt(path);
      unlink(path);
      this.#mark(before);
      this.#flushAbove(0);
    };
    fs.rename = (from, to) => {
      const before = this.#filesAt(from);
      rename(from, to);
      this.#mark([...this.#filesAt(to), ...before]);
      this.#flushAbove(0);
    };
  }

  write(files: Files): void {
    this.#watching = false;
    this.#fs.mkdirTree(WORKSPACE);
    for (const [name, bytes] of files) {
      if (name.split("/").includes("..")) continue;
      const path = WORKSPACE + name;
      try {
        if (bytes) {
          this.#fs.mkdirTree(parentOf(path));
          this.#fs.writeFile(path, bytes);
        } else this.#fs.unlink(path);
      } catch {
        // A file already gone, or a folder of that name, must not keep the other files out.
      }
    }
    this.#watching = true;
  }

  flush(): void {
    this.#flushAbove(Number.NEGATIVE_INFINITY);
    for (const path of this.#outside) {
      if (!this.#find(path)) continue;
      this.#report({ type: "file-left-out", path: path.slice(HOME.length), why: "outside" });
    }
    this.#outside.clear();
  }

  #mark(paths: string[]): void {
    if (!this.#watching) return;
    for (const path of paths) {
      if (path.startsWith(WORKSPACE)) this.#changed.add(path);
      else if (path.startsWith(HOME) && !HOUSEKEEPING.test(path)) this.#outside.add(path);
    }
  }

  #flushAbove(reserve: number): void {
    if (!this.#changed.size) return;
    const now = performance.now();
    const earned = (now - this.#refilled) * ALLOWANCE_PER_MILLISECOND;
    this.#allowance = Math.min(Math.max(this.#allowance, -ALLOWANCE) + earned, ALLOWANCE);
    this.#refilled = now;
    for (const path of this.#changed) {
      if (this.#allowance <= reserve) return;
      this.#changed.delete(path);
      const node = this.#find(path)?.node;
      const isFile = node && this.#fs.isFile(node.mode);
      const name = path.slice(WORKSPACE.length);
      this.#allowance -= COST_OF_A_REPORT;
      if (isFile && node.usedBytes > LARGEST_REPORTED) {
        this.#report({ type: "file-left-out", path: name, why: "too-large" });
        continue;
      }
      const bytes = isFile ? new Uint8Array(node.contents?.subarray(0, node.usedBytes) ?? 0) : null;
      this.#allowance -= bytes?.length ?? 0;
      this.#report({ type: "file", path: name, bytes });
    }
  }

  #find(path: string) {
    return this.#fs.analyzePath(path, true).exists
      ? this.#fs.lookupPath(path, { follow: false })
      : undefined;
  }

  #filesAt(path: string): string[] {
    const found = this.#find(path);
    if (!found) return [];
    if (!this.#fs.isDir(found.node.mode)) return [found.path];
    const names = this.#fs.readdir(found.path).filter((name) => name !== "." && name !== "..");
    return names.flatMap((name) => this.#filesAt(`${found.path}/${name}`));
  }
}
