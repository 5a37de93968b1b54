// The little that we use of JupyterLab's application and of its documents.
import type { ServiceManager } from "@jupyterlab/services";
import type { Entry } from "../saved/notebooks";

interface Signal<Value = unknown> {
  connect(listener: (sender: unknown, value: Value) => void): void;
}

export interface SharedCellModel {
  id: string;
  cell_type: string;
  getSource(): string;
  setSource(source: string): void;
}

export interface Context {
  path: string;
  ready: Promise<void>;
  isDisposed: boolean;
  saveState: Signal<"started" | "completed" | "failed">;
  model: {
    contentChanged: Signal;
    sharedModel: { cells?: SharedCellModel[] };
    getMetadata?(key: "petit_agent"): { slug: string; cells?: object } | undefined;
  };
}

/** The localForage instance under JupyterLite's drive. */
export interface DriveStorage {
  getItem(path: string): Promise<Entry | null>;
  setItem(path: string, entry: Entry): Promise<unknown>;
  removeItem(path: string): Promise<void>;
  keys(): Promise<string[]>;
  iterate(visit: (entry: Entry, path: string) => void): Promise<unknown>;
  clear(): Promise<void>;
}

export interface Drive {
  storage: Promise<DriveStorage>;
  get(path: string, options?: { content?: boolean }): Promise<Entry>;
}

export interface App {
  start(...options: unknown[]): Promise<void>;
  serviceManager: ServiceManager.IManager & { contents: { defaultDrive: Drive } };
  docRegistry: {
    addWidgetExtension(
      factory: "Notebook",
      extension: { createNew(widget: unknown, context: Context): void },
    ): void;
  };
  shell: {
    currentWidget: { node: HTMLElement; context?: Context } | null;
    currentChanged?: Signal;
  };
}

/** What the build tells JupyterLite's pages, for each language: see petit_lite/app.py. */
export interface Edition {
  pageData: object;
  /** That of its language pack, such as fr_FR. Empty if it has none. */
  locale: string;
  stylesheet: string;
  /** The course's name and the model menu, as a lesson's page has them. */
  brand: string;
  menu: string;
  /** In base 64, by path under workspace/. */
  samples: Record<string, string>;
}

/** Hold the app back until `prepare` is done. JupyterLite announces it only by setting a property. */
export function beforeAppStarts(prepare: (app: App) => Promise<void>): void {
  Object.defineProperty(window, "jupyterapp", {
    configurable: true,
    set(app: App) {
      const start = app.start.bind(app);
      app.start = async (...options) => {
        await prepare(app);
        Object.defineProperty(window, "jupyterapp", { value: app, writable: true });
        return start(...options);
      };
    },
  });
}
