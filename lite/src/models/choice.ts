/** What the menu remembers. It lasts while the course is open: a new visit starts on the practice model. */

import { lastClearing, storageName } from "../saved/storage";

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

interface Dated<Value> {
  value: Value;
  time: number;
}

const listeners: (() => void)[] = [];

/** Hear that any `VisitValue` has changed, in this tab or in another. */
export function onChoiceChange(listener: () => void): void {
  listeners.push(listener);
}

/**
 * A value that the course's open tabs agree on: the latest wins. Each keeps it in sessionStorage,
 * or only in the page where storage is blocked.
 */
export class VisitValue<Value> {
  private readonly name: string;
  private unsaved?: Dated<Value>;

  constructor(
    name: string,
    private readonly initial: Value,
  ) {
    this.name = storageName(name);
    window.addEventListener("storage", ({ key, newValue, storageArea }) => {
      if (key !== this.name || !newValue || storageArea !== localStorage) return;
      const theirs: Dated<Value> = JSON.parse(newValue);
      if (theirs.time > this.dated.time) this.keep(theirs);
      else if (theirs.time < this.dated.time) this.announce();
    });
    window.addEventListener("pageshow", ({ persisted }) => persisted && this.announce());
    this.announce();
  }

  get(): Value {
    return this.dated.value;
  }

  set(value: Value): void {
    this.keep({ value, time: Math.max(Date.now(), this.dated.time + 1, lastClearing() + 1) });
    this.announce();
  }

  /** Read each time: Back can revive a page from before the key was forgotten, or all was cleared. */
  private get dated(): Dated<Value> {
    try {
      const dated = this.unsaved ?? JSON.parse(sessionStorage.getItem(this.name) ?? "");
      if (dated.time > lastClearing()) return dated;
      sessionStorage.removeItem(this.name);
    } catch {
      // Nothing has been chosen.
    }
    return { value: this.initial, time: 0 };
  }

  private keep(dated: Dated<Value>): void {
    try {
      sessionStorage.setItem(this.name, JSON.stringify(dated));
      this.unsaved = undefined;
    } catch {
      this.unsaved = dated;
    }
    for (const listener of listeners) listener();
  }

  /** Not on a BroadcastChannel: Python's worker could listen there for the key. */
  private announce(): void {
    try {
      localStorage.setItem(this.name, JSON.stringify(this.dated));
      localStorage.removeItem(this.name);
    } catch {
      // The other tabs keep their own choice, and their menus show it.
    }
  }
}

export const chosenKind = new VisitValue("model", "practice");
