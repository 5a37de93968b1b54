/** The workspace panel: list, add, view, download and remove files. */

import { is } from "valibot";
import { button, download, element, filePicker, notice, textBlock } from "../base/dom";
import { formatSize, t } from "../base/language";
import {
  type Content,
  changeFiles,
  fitsWorkspace,
  sameBytes,
  savedFiles,
  workspaceLimit,
} from "../saved/files";
import { MAX_ADDED_FILE_BYTES } from "../saved/limits";
import { FilePath } from "../saved/records";
import { onStorageProblem } from "../saved/storage";
import { decodeText, Refusal, readTextFile } from "../saved/text-file";
import { Notices } from "./notices";
import type { Python } from "./python";

const PREVIEW_LENGTH = 20_000;

function preview(bytes: Uint8Array): HTMLElement {
  const text = decodeText(bytes);
  if (text === undefined) return element("p", {}, t("This file is not text."));
  return textBlock(text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}…` : text);
}

class FilesDialog {
  private readonly title = element(
    "h2",
    { id: "files-title", tabindex: "-1" },
    t("Workspace files"),
  );
  private readonly list = element("ul", { class: "file-list" });
  private readonly notices = new Notices(() => this.title.focus());
  private readonly restore = button(
    t("Restore the lesson's files"),
    () => this.restoreSamples(),
    "quiet",
  );
  private readonly dialog: HTMLDialogElement;

  constructor(private readonly python: Python) {
    const size = formatSize(MAX_ADDED_FILE_BYTES);
    this.dialog = element(
      "dialog",
      { class: "dialog files", "aria-labelledby": this.title.id, "data-files": "" },
      this.title,
      element(
        "p",
        {},
        t(
          "Your agent reads these files. Add your own: text or CSV, up to {size} each. They are saved in this browser only.",
          { size },
        ),
      ),
      this.list,
      this.notices.element,
      element(
        "div",
        { class: "dialog-actions" },
        filePicker(t("Add files"), { multiple: "" }, (files) => this.addAll(files)),
        this.restore,
        button(t("Close"), () => this.dialog.close()),
      ),
    );
    this.dialog.addEventListener("close", () => this.notices.clear());
    onStorageProblem(
      (problem) => this.dialog.open && this.notices.report("storage", notice("bad", problem)),
    );
    document.body.append(this.dialog);
  }

  async open(): Promise<void> {
    this.dialog.showModal();
    if (this.python.state !== "ready") {
      const waiting = t("The lesson's own files appear once Python has loaded.");
      this.notices.show("samples", notice("", waiting));
    }
    await this.render();
    // Without Python, the reader's files are still listed, and the notice stays true.
    if (!(await this.python.ready().catch(() => undefined))) return;
    this.notices.hide("samples");
    await this.render();
    this.notices.bringIntoView();
  }

  private async render(): Promise<void> {
    const { workspace } = this.python;
    const files = [...(await workspace.files())].sort(([a], [b]) => a.localeCompare(b));
    const hasChangedSamples = (await workspace.changedSamples()).length > 0;
    this.restore.hidden = !hasChangedSamples;
    if (this.list.contains(document.activeElement)) this.title.focus();
    this.list.replaceChildren(...files.map(([path, bytes]) => this.row(path, bytes)));
  }

  private row(path: string, bytes: Uint8Array): HTMLElement {
    const size = element("span", { class: "file-size" }, formatSize(bytes.length));
    const summary = element("summary", {}, element("code", {}, path), size);
    const actions = element(
      "div",
      { class: "file-actions" },
      button(t("Download"), () => download(path.replace(/.*\//, ""), bytes)),
      button(t("Remove"), () => this.remove(path, bytes), "danger"),
    );
    const details = element("details", {}, summary, actions);
    // The list is drawn again when Python arrives, perhaps while a file is being read.
    details.open = !!this.list.querySelector(`[data-file="${CSS.escape(path)}"] > [open]`);
    const fill = () => actions.before(preview(bytes));
    // At once if it is open: later, it would push the outcome below it off the screen.
    if (details.open) fill();
    else details.addEventListener("toggle", fill, { once: true });
    return element("li", { "data-file": path }, details);
  }

  private async addAll(files: File[]): Promise<void> {
    this.notices.clear();
    for (const file of files) {
      try {
        await this.add(file);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.notices.report(`file ${file.name}`, notice("bad", error.message));
      }
    }
  }

  private async add(file: File): Promise<void> {
    // macOS spells accents as two characters, and nobody types a name that way.
    const name = file.name.normalize();
    if (!is(FilePath, name)) throw new Refusal(t("{name} needs a simpler name.", { name }));
    const { text, convertedFrom } = await readTextFile(file, MAX_ADDED_FILE_BYTES);
    const bytes = new TextEncoder().encode(text);
    if (!fitsWorkspace((await savedFiles()).set(name, bytes))) {
      throw new Refusal(`${t("{name} is not saved.", { name })} ${workspaceLimit()}`);
    }
    const before = (await this.python.workspace.files()).get(name);
    await changeFiles(new Map([[name, bytes]]));
    await this.render();
    // No detector tells every old encoding from Windows-1252: the reader can.
    const caveat = convertedFrom
      ? ` ${t("It was read as {encoding}: open it to check its accents.", { encoding: convertedFrom })}`
      : "";
    if (before && !sameBytes(before, bytes)) {
      this.offerUndo(`file ${name}`, t("{name} was replaced.", { name }) + caveat, [
        [name, before],
      ]);
    } else {
      this.notices.report(
        `file ${name}`,
        notice("good", t("{name} was added.", { name }) + caveat),
      );
    }
  }

  private async remove(name: string, bytes: Uint8Array): Promise<void> {
    await this.python.workspace.put(name, null);
    await this.render();
    this.offerUndo(`file ${name}`, t("{name} was removed.", { name }), [[name, bytes]]);
  }

  private async restoreSamples(): Promise<void> {
    const paths = await this.python.workspace.changedSamples();
    const before = [...(await savedFiles())].filter(([path]) => paths.includes(path));
    await changeFiles(new Map(paths.map((path) => [path, undefined])));
    this.title.focus();
    await this.render();
    this.offerUndo("restored", t("The lesson's files are back."), before);
  }

  private offerUndo(topic: string, message: string, before: [string, Content][]): void {
    const undo = async () => {
      for (const [path, content] of before) await this.python.workspace.put(path, content);
      await this.render();
      this.notices.hide(topic);
    };
    this.notices.report(topic, notice("", message, button(t("Undo"), undo)));
  }
}

let dialog: FilesDialog | undefined;

export function openFiles(python: Python): void {
  dialog ??= new FilesDialog(python);
  void dialog.open();
}
