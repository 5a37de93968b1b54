// The little that we use of JupyterLab's application and of its documents.
import type { ServiceManager } from "@jupyterlab/services";

interface Lesson {
  slug: string;
  language: string;
  revision: string;
}

export interface Context {
  path: string;
  ready: Promise<void>;
  model: { getMetadata(key: "petit_agent"): Lesson | undefined; toJSON(): unknown };
  revert(): Promise<void>;
}

export interface App {
  restored: Promise<void>;
  serviceManager: ServiceManager.IManager;
  shell: {
    currentWidget: { node: HTMLElement; context?: Context } | null;
    currentChanged: { connect(listener: () => void): void };
  };
}

/** Made, and not yet started. JupyterLite announces it only by setting this property. */
export const appMade = new Promise<App>((resolve) => {
  const page = window as { jupyterapp?: App };
  if (page.jupyterapp) return resolve(page.jupyterapp);
  Object.defineProperty(page, "jupyterapp", {
    configurable: true,
    set(value: App) {
      Object.defineProperty(page, "jupyterapp", { value, writable: true });
      resolve(value);
    },
  });
});
