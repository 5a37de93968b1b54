// Unpacks the archives of lite/petit_lite/runtime/archives.py, which describes the format.
// Files that start-up does not need exist all the same, and are fetched when first opened, so
// imports, help(), inspect and jedi need no hook of their own.
import { gunzipSync } from "fflate";
import { type FileNode, type FileSystem, LIBRARY, parentOf } from "./file-system";

const FILE_MODE = 0o100666;
const ENETUNREACH = 40;

type Listing = Record<string, number>;

export class Library {
  readonly #fs: FileSystem;
  readonly #address: string;
  readonly #onFailure: () => void;
  readonly #folders = new Map<string, FileNode>();
  readonly #nodes = new Map<string, FileNode>();
  readonly #awaited = new Map<FileNode, string>();

  constructor(fs: FileSystem, address: string, onFailure: () => void) {
    this.#fs = fs;
    this.#address = address;
    this.#onFailure = onFailure;
    const open = fs.open;
    fs.open = (...parameters) => {
      const stream = open(...parameters);
      const archive = this.#awaited.get(stream.node);
      if (archive && !this.#fetch(archive)) {
        fs.close(stream);
        throw new fs.ErrnoError(ENETUNREACH);
      }
      return stream;
    };
  }

  unpack(archive: Uint8Array): void {
    let offset = 4 + new DataView(archive.buffer, archive.byteOffset).getUint32(0, true);
    const header: { files: Listing; later: Record<string, Listing> } = JSON.parse(
      new TextDecoder().decode(archive.subarray(4, offset)),
    );
    for (const [path, size] of Object.entries(header.files)) {
      const node = this.#nodes.get(path) ?? this.#create(path, size);
      node.contents = archive.subarray(offset, offset + size);
      offset += size;
      this.#awaited.delete(node);
    }
    for (const [name, listing] of Object.entries(header.later)) {
      for (const [path, size] of Object.entries(listing)) {
        if (!this.#nodes.has(path)) this.#awaited.set(this.#create(path, size), name);
      }
    }
  }

  #create(path: string, size: number): FileNode {
    const file = `${LIBRARY}/${path}`;
    const name = parentOf(file);
    let folder = this.#folders.get(name);
    if (!folder) {
      this.#fs.mkdirTree(name);
      folder = this.#fs.lookupPath(name).node;
      this.#folders.set(name, folder);
    }
    // Going through the file system would look up the whole path again, for thousands of files.
    const node = folder.node_ops.mknod(folder, file.slice(name.length + 1), FILE_MODE, 0);
    node.usedBytes = size;
    this.#nodes.set(path, node);
    return node;
  }

  #fetch(archive: string): boolean {
    try {
      const request = new XMLHttpRequest();
      request.open("GET", this.#address + archive, false);
      request.responseType = "arraybuffer";
      request.send();
      if (request.status !== 200) throw new Error(`Status ${request.status}`);
      this.unpack(gunzipSync(new Uint8Array(request.response)));
      return true;
    } catch {
      this.#onFailure();
      return false;
    }
  }
}
