/** Browsers may drop a site's storage: Safari does after seven days of use without a visit. */

import * as v from "valibot";
import { Table } from "./table";

const QUIET_MILLISECONDS = 3 * 24 * 60 * 60 * 1000;
const reminders = new Table("reminders", v.number());

/** Ask the browser to keep the work. False if it refuses, or cannot be asked. */
export async function isStorageKept(): Promise<boolean> {
  try {
    return (await navigator.storage.persisted()) || (await navigator.storage.persist());
  } catch {
    return false;
  }
}

export function isReminderDue(): boolean {
  return Date.now() - (reminders.get("export") ?? 0) > QUIET_MILLISECONDS;
}

export function postponeReminder(): void {
  reminders.set("export", Date.now());
}
