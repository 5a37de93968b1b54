/** The name for anything stored. It holds the site's path, so that two copies on one origin stay apart. */
export function storageNameAt(root: string | URL, name: string): string {
  return `petit-agent ${new URL(root).pathname} ${name}`;
}
