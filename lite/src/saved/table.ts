import { type GenericSchema, parse } from "valibot";
import {
  describeFailure,
  keysUnder,
  reportStorageProblem,
  storageName,
  wasCleared,
} from "./storage";

/**
 * Small records in localStorage. Writes are synchronous, so a reload loses nothing, and each
 * record has its own key, so two tabs never overwrite each other's.
 */
export class Table<Value> {
  private readonly prefix: string;
  /** What the browser refused to store. It lasts as long as the page. */
  private readonly unsaved = new Map<string, Value | undefined>();
  private readonly listeners: ((key: string | null) => void)[] = [];

  constructor(
    name: string,
    private readonly schema: GenericSchema<unknown, Value>,
  ) {
    this.prefix = storageName(`${name} `);
    window.addEventListener("storage", ({ key }) => {
      if (key === null) this.notify(null);
      else if (key.startsWith(this.prefix)) this.notify(key.slice(this.prefix.length));
    });
    // A page that comes back through the Back button has missed events.
    window.addEventListener("pageshow", ({ persisted }) => persisted && this.notify(null));
  }

  get(key: string): Value | undefined {
    if (this.unsaved.has(key)) return this.unsaved.get(key);
    try {
      return parse(this.schema, JSON.parse(localStorage.getItem(this.prefix + key) ?? ""));
    } catch {
      return undefined;
    }
  }

  /** False for a record that lasts only as long as the page. */
  isStored(key: string): boolean {
    return !this.unsaved.has(key);
  }

  keys(): string[] {
    const keys = new Set([...keysUnder(() => localStorage, this.prefix), ...this.unsaved.keys()]);
    return [...keys].sort();
  }

  entries(): [string, Value][] {
    return this.keys().flatMap((key) => {
      const value = this.get(key);
      return value === undefined ? [] : [[key, value]];
    });
  }

  /** Save a record, or remove it with `undefined`. A refusal is reported to the reader. */
  set(key: string, value: Value | undefined): void {
    try {
      this.write(key, value);
    } catch (error) {
      this.unsaved.set(key, value);
      reportStorageProblem(describeFailure(error));
    }
    this.notify(key);
  }

  /** Like `set`, but silent, and a refusal is thrown. */
  write(key: string, value: Value | undefined): void {
    if (wasCleared()) return;
    if (value === undefined) localStorage.removeItem(this.prefix + key);
    else localStorage.setItem(this.prefix + key, JSON.stringify(value));
    this.unsaved.delete(key);
  }

  /** Hear of changes from this tab and from others. A null key means that any may have changed. */
  onChange(listener: (key: string | null) => void): void {
    this.listeners.push(listener);
  }

  notify(key: string | null): void {
    for (const listener of this.listeners) listener(key);
  }
}
