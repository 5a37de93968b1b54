/** Where a key may go. Python and agent.py agree: all pass tests/unit/providers/addresses.json. */

import { t } from "../base/language";

// No user name, query or fragment: an address is shown and saved, so it must not hold a key.
const ADDRESS =
  /^https?:\/\/(\[[0-9a-f:]+\]|[\w-]{1,63}(?:\.[\w-]{1,63})*)(?::\d{1,5})?(?:\/[\w.~%:@/-]*)?$/;
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

export function tidy(address: string, key: string): { address: string; key: string } {
  return { address: address.trim().replace(/\/+$/, ""), key: key.trim() };
}

/** The field to correct and the advice, if a tidy address and key cannot be used together. */
export function findFault(address: string, key: string): ["address" | "key", string] | undefined {
  const host = ADDRESS.exec(address)?.[1];
  if (!host || !URL.canParse(address)) {
    const advice = t("The address must look like https://example.com/v1, with no key or ? in it.");
    return ["address", advice];
  }
  if (!/^[!-~]*$/.test(key)) return ["key", t("A key has no spaces or accents. Copy it again.")];
  if (key && address.startsWith("http:") && !LOOPBACK.includes(host.toLowerCase())) {
    return ["address", t("Over http://, anyone on the way can read a key. Use https://.")];
  }
  return undefined;
}
