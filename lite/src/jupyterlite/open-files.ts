// In JupyterLite's worker. Its drive keeps an open file in memory, and sends it back only on closing.
import type { DriveFS } from "@jupyterlite/services/lib/contents/drivefs";

interface Stream {
  node: Parameters<DriveFS["realPath"]>[0];
  file?: DriveFS.IFile;
}

/** Make open files behave as on a disk. The result saves those that have changed. */
export function mendOpenFiles(drive: DriveFS): () => void {
  const operations = drive.stream_ops as unknown as Record<
    string,
    (stream: Stream, ...rest: unknown[]) => unknown
  >;
  const write = drive.stream_ops.write.bind(drive.stream_ops) as (typeof operations)[string];
  const changed = new Set<Stream>();

  function save(stream: Stream): number {
    if (changed.delete(stream) && stream.file)
      drive.API.put(drive.realPath(stream.node), stream.file);
    return 0;
  }

  operations.write = (stream, ...rest) => {
    changed.add(stream);
    return write(stream, ...rest);
  };
  operations.fsync = save;
  // With the size of the file as last saved, SQLite finds a database that it has just made "malformed".
  operations.getattr = ({ node, file }) => ({
    ...drive.node_ops.getattr(node),
    ...(file && { size: file.data.length }),
  });
  return () => [...changed].forEach(save);
}
