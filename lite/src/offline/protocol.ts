/** What the build tells the service worker, and what pages ask of it. */

/** Written by lite/petit_lite/offline.py. Paths are relative to the site's root. */
export interface Contents {
  files: Record<string, { hash: string; size: number }>;
  groups: Record<Group, string[]>;
}

/** A group, once kept, is kept whole through updates. */
export type Group = "page" | "python" | "course";

export type Question =
  | { action: "status" }
  | { action: "keep"; groups: Group[]; addresses: string[] }
  | { action: "remove" };

export interface Status {
  size: number;
  missing: { address: string; size: number }[];
}

export type Answer = Status | { failure: "storage" | "network" };
