/** Sends Python's request to a provider, with the key that Python never sees. */

/** Where one key may go. */
export interface Permit {
  url: string;
  key: string;
  withdrawn?: AbortSignal;
}

/** `Request` and `Reply` of petit_agent/providers/wire.py. */
export interface Request {
  url: string;
  headers: Record<string, string>;
  body: string;
  timeout: number;
}

type Reply =
  | { status: number; text?: string; retry_after?: string }
  | { failure: "timeout" | "network" | "not-chosen" };

export async function send(
  request: Request,
  permit: Permit | undefined,
  stopped: AbortSignal,
): Promise<Reply> {
  if (request.url !== permit?.url) return { failure: "not-chosen" };
  const { key, withdrawn = stopped } = permit;
  const timeout = AbortSignal.timeout(request.timeout * 1000);
  const headers = new Headers(request.headers);
  if (key) headers.set("Authorization", `Bearer ${key}`);
  else headers.delete("Authorization");
  try {
    const response = await fetch(permit.url, {
      method: "POST",
      headers,
      body: request.body,
      redirect: "manual",
      credentials: "omit",
      signal: AbortSignal.any([stopped, withdrawn, timeout]),
    });
    if (response.type === "opaqueredirect") return { status: 307 };
    const text = await response.text();
    // Local servers take a dummy such as "ollama", and hiding that word would spoil replies.
    const isSecret = key.length >= (response.ok ? 8 : 1);
    return {
      status: response.status,
      text: isSecret ? withoutKey(text, key) : text,
      retry_after: /^[\d.]{1,6}$/.exec(response.headers.get("retry-after") ?? "")?.[0] ?? "",
    };
  } catch {
    if (withdrawn.aborted) return { failure: "not-chosen" };
    return { failure: timeout.aborted ? "timeout" : "network" };
  }
}

function withoutKey(text: string, key: string): string {
  try {
    // JSON has several spellings of each character.
    return JSON.stringify(JSON.parse(text)).replaceAll(JSON.stringify(key).slice(1, -1), "***");
  } catch {
    return text.replaceAll(key, "***");
  }
}
