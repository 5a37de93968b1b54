/**
 * The headers that a static host does not send. With them a page may share memory with its
 * workers, which Stop and the in-page model's threads need. They hold from the page after the first.
 */

// Safari knows only the stricter policy, which hides other hosts' images in a reader's notebook.
const POLICY = /Chrome\/|Firefox\//.test(navigator.userAgent) ? "credentialless" : "require-corp";

/** Other files are left alone: with a rewritten response, the browser loses their compiled code. */
export const needsIsolation = ({ mode, destination }: Request) =>
  mode === "navigate" || destination === "worker";

export function isolated(response: Response): Response {
  // A redirection, or a failure.
  if (response.status === 0) return response;
  const copy = new Response(response.body, response);
  copy.headers.set("Cross-Origin-Opener-Policy", "same-origin");
  copy.headers.set("Cross-Origin-Embedder-Policy", POLICY);
  return copy;
}
