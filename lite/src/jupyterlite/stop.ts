// JupyterLite's own Interrupt only cancels the cells that wait. This one stops the running cell too.
import type { Kernel } from "@jupyterlab/services";
import { t } from "../base/language";
import { interrupt } from "../kernel/stop-signal";
import type { App } from "./app";
import { showBanner } from "./banner";
import { abortCalls } from "./kernels";
import { stopSignals } from "./workers";

export function makeInterruptStop(app: App): void {
  const { kernels } = app.serviceManager;
  const connect = kernels.connectTo.bind(kernels);
  kernels.connectTo = (options) => {
    const kernel = connect(options);
    const cancelWaiting = kernel.interrupt.bind(kernel);
    let stopping: Promise<void> | undefined;
    kernel.interrupt = () => {
      stopping ??= cancelWaiting()
        .then(() => stop(app, kernel))
        .finally(() => {
          stopping = undefined;
        });
      return stopping;
    };
    return kernel;
  };
}

async function stop({ shell }: App, kernel: Kernel.IKernelConnection): Promise<void> {
  if (kernel.status !== "busy") return;
  const signal = stopSignals.get(kernel.id);
  const notebook = shell.currentWidget?.node;
  let isBusy = true;
  const noteEnd = () => {
    isBusy = false;
  };
  kernel.statusChanged.connect(noteEnd);
  const hasYielded =
    signal &&
    (await interrupt(
      signal,
      () => isBusy,
      () => {
        endInput(notebook);
        abortCalls(kernel.id);
      },
    ));
  kernel.statusChanged.disconnect(noteEnd);
  if (hasYielded) return;
  showBanner(t("Stopped. Python had to restart, so variables were reset: run your cells again."));
  await kernel.restart();
}

/** Python is blocked until the field answers. It then sees that it was stopped. */
function endInput(notebook: HTMLElement | undefined): void {
  const field = notebook?.querySelector<HTMLInputElement>(".jp-Stdin-input");
  if (!field) return;
  field.value = "";
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
}
