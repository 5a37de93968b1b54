/** Starts sandboxed Pythons, and fetches for them the runtime's files, and nothing else. */

import { pageData, siteRoot } from "../base/data";
import { t } from "../base/language";
import { type Course, fetchBlob, inSite, Setback } from "./course";
import { Sandbox } from "./sandbox";

const START_SECONDS = 180;

const isLibrary = (address: string) => /(?<!\/python)\.code\.bin$/.test(address);

export class Pythons {
  readonly #files = new Map<string, Blob>();
  #script?: Blob;
  #memory?: Blob;
  /** It runs no answer. The others start from its memory and, while it lives, its compiled code. */
  #first?: Sandbox;

  constructor(private readonly course: Course) {}

  async start(): Promise<Sandbox> {
    this.#script ??= await fetchBlob(inSite(pageData.scripts["class-worker"] ?? ""));
    await this.#fetch(this.course.start);
    if (!this.#first) {
      const { sandbox, memory } = await this.#launch(this.#script);
      this.#first = sandbox;
      this.#memory ??= memory;
    }
    return (await this.#launch(this.#script)).sandbox;
  }

  /** Whether the file is one of the runtime's that the next Python will have, and the last lacked. */
  async supply(address: string): Promise<boolean> {
    if (this.#files.has(address) || !this.course.later.includes(address)) return false;
    // Each missing file costs a new start, and a library imports a dozen others.
    await this.#fetch(isLibrary(address) ? this.course.later.filter(isLibrary) : [address]);
    return true;
  }

  rest(): void {
    this.#first?.end();
    this.#first = undefined;
  }

  async #fetch(addresses: string[]): Promise<void> {
    const lacking = addresses.filter((address) => !this.#files.has(address));
    await Promise.all(lacking.map(async (one) => this.#files.set(one, await fetchBlob(one))));
  }

  async #launch(script: Blob): Promise<{ sandbox: Sandbox; memory?: Blob }> {
    const sandbox = new Sandbox();
    const given = { script, files: this.#files, memory: this.#memory };
    const start = { root: siteRoot.href, runtime: pageData.runtime, ...given };
    const outcome = await sandbox.start(start, START_SECONDS);
    if (outcome.type === "ready") return { sandbox, memory: outcome.memory };
    sandbox.end();
    if (outcome.type === "missing" && (await this.supply(outcome.address))) {
      return this.#launch(script);
    }
    throw new Setback(
      t("This browser could not start a Python that is cut off from the rest. Try Chrome or Edge."),
    );
  }
}
