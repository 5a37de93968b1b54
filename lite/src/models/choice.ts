/** What the menu remembers. It lasts for the tab, so a new visit starts on the practice model. */

import { storageName } from "../saved/storage";

/** One kind of model in the menu. Its radio button and its panel are in model-menu.html. */
export interface ModelKind {
  /** What the toolbar calls the chosen model. */
  label(): string;
  /** The arguments of Python's `choose_model`. */
  choice(): string[];
  /** Fill the panel, as the dialog opens. */
  show?(): void;
  /** Take what the panel holds. False keeps the dialog open. */
  accept?(): boolean | Promise<boolean>;
}

/** A value in sessionStorage, or only in this page where storage is blocked. */
export class TabValue<Value> {
  private readonly name: string;
  private unsaved?: Value;

  constructor(
    name: string,
    private readonly initial: Value,
  ) {
    this.name = storageName(name);
  }

  /** Read each time: Back can revive a page from before the key was forgotten. */
  get(): Value {
    try {
      return this.unsaved ?? JSON.parse(sessionStorage.getItem(this.name) ?? "");
    } catch {
      return this.initial;
    }
  }

  set(value: Value): void {
    try {
      sessionStorage.setItem(this.name, JSON.stringify(value));
      this.unsaved = undefined;
    } catch {
      this.unsaved = value;
    }
  }
}

export const chosenKind = new TabValue("model", "practice");
