/** On the home page: fetch and start Python while the reader reads, for its snapshot. */

import { pageData, siteRoot } from "../base/data";
import { serviceWorkerInControl } from "../kernel/bridge";
import { Snapshot } from "../kernel/worker/snapshot";
import { mayWarmUp } from "./python";
import { session } from "./session";

// The browser stores the snapshot and the compiled code in the background.
const STORING_MILLISECONDS = 10_000;

export async function preparePython(): Promise<void> {
  if (!mayWarmUp || (await new Snapshot(siteRoot.href, pageData.runtime).find())) return;
  // The service worker carries a download on when the reader leaves for a lesson.
  await serviceWorkerInControl(siteRoot.href);
  const kernel = session.newKernel();
  // A lesson tries again, and reports a failure.
  await kernel.start().catch(() => {});
  setTimeout(() => session.endKernel(kernel), STORING_MILLISECONDS);
}
