// The parts of Emscripten's file system that we use. Pyodide's own typings leave most out.

export const LIBRARY = "/lib/python3.14";

export interface FileNode {
  mode: number;
  contents: Uint8Array;
  usedBytes: number;
  node_ops: { mknod(parent: FileNode, name: string, mode: number, device: number): FileNode };
  stream_ops: object;
}

export interface Stream {
  node: FileNode;
}

export interface FileSystem {
  ErrnoError: new (errno: number) => Error;
  analyzePath(path: string, dontFollow?: boolean): { exists: boolean; path: string };
  close(stream: Stream): void;
  doTruncate(stream: Stream | null, node: FileNode, length: number): void;
  getPath(node: FileNode): string;
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  lookupPath(path: string, options?: { follow: boolean }): { path: string; node: FileNode };
  mkdirTree(path: string): void;
  open(path: string, ...rest: unknown[]): Stream;
  readdir(path: string): string[];
  rename(from: string, to: string): void;
  unlink(path: string): void;
  write(stream: Stream, ...rest: unknown[]): number;
  writeFile(path: string, bytes: Uint8Array): void;
}

export const parentOf = (path: string) => path.slice(0, path.lastIndexOf("/"));
