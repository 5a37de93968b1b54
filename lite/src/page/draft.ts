import { pageData } from "../base/data";
import { button, disclosure, notice, textBlock } from "../base/dom";
import { t } from "../base/language";
import type { Edit } from "../saved/records";
import { edits } from "../saved/work";
import { Editor } from "./editor";
import type { Notices } from "./notices";

export const lessonEditsPrefix = `${pageData.language}/${pageData.slug}/`;

/** A cell's text: the editor, kept in step with the saved edit and with other tabs. */
export class Draft {
  readonly published: string;
  readonly editor: Editor;
  private readonly key: string;
  /** Imported text stays held if the editor's undo brings it back. */
  private readonly importedTexts = new Set<string>();

  constructor(
    host: HTMLElement,
    cell: { id: string; label: string; onRun(): void; onEdit(): void },
    private readonly notices: Notices,
  ) {
    this.key = lessonEditsPrefix + cell.id;
    this.published = host.textContent;
    this.editor = new Editor(host, this.edit?.text ?? this.published, cell.label, {
      onRun: cell.onRun,
      onEdit: () => this.save(),
    });
    this.showEdit();
    edits.onChange((key) => {
      if (key !== null && key !== this.key) return;
      this.showEdit();
      cell.onEdit();
    });
  }

  get text(): string {
    return this.editor.text;
  }

  get isEdited(): boolean {
    return this.text !== this.published;
  }

  get held(): Edit["held"] {
    return this.edit?.held;
  }

  /** The reader ran this text, so the page may run it too. */
  release(): void {
    this.importedTexts.clear();
    const { edit } = this;
    if (edit?.held) edits.set(this.key, { text: edit.text, base: edit.base });
  }

  /** Held from the start: a reader may leave an endless loop by closing the tab, not by Stop. */
  async holdUntilEnd<Result>(text: string, run: () => Promise<Result>): Promise<Result> {
    const { edit } = this;
    if (!edit || edit.held || text !== this.text) return run();
    edits.set(this.key, { ...edit, held: "stopped" });
    const result = await run();
    if (this.held === "stopped" && text === this.text) edits.set(this.key, edit);
    return result;
  }

  reset(): void {
    const { edit } = this;
    if (!edit) return;
    edits.set(this.key, undefined);
    const undo = button(t("Undo"), () => edits.set(this.key, edit));
    this.notices.show("reset", notice("", t("The original code is back."), undo));
  }

  private get edit(): Edit | undefined {
    return edits.get(this.key);
  }

  private save(): void {
    const { text, edit } = this;
    const isImported = edit?.held === "imported" || this.importedTexts.has(text);
    const base = edit?.base ?? this.published;
    const held = isImported ? { held: "imported" as const } : {};
    edits.set(this.key, this.isEdited ? { text, base, ...held } : undefined);
  }

  private showEdit(): void {
    const { edit, notices } = this;
    this.editor.replace(edit?.text ?? this.published);
    if (edit) notices.hide("reset");

    if (edit?.held === "imported") {
      this.importedTexts.add(this.text);
      const warning = t(
        "This code comes from an imported file or a link. Read it before you run it.",
      );
      notices.show("imported", notice("", warning));
    } else notices.hide("imported");

    const isOutdated = this.isEdited && edit?.base !== this.published;
    if (!isOutdated) notices.hide("updated");
    else if (!notices.has("updated")) this.offerUpdate();
  }

  private offerUpdate(): void {
    const keep = () => edits.set(this.key, { ...this.edit, text: this.text, base: this.published });
    const offer = notice(
      "",
      t("The course has changed this cell since you edited it."),
      button(t("Take the new version"), () => this.reset()),
      button(t("Keep mine"), keep, "quiet"),
      disclosure(t("See the new version"), textBlock(this.published)),
    );
    this.notices.show("updated", offer);
  }
}
