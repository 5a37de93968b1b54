/** The playground's cells. Each is saved as an edit, so exports, imports and tabs all carry it. */

import { button, find, notice, onAction } from "../base/dom";
import { t } from "../base/language";
import { Cell } from "../page/cell";
import { lessonEditsPrefix } from "../page/draft";
import { Notices } from "../page/notices";
import type { Runner } from "../page/runner";
import type { Edit } from "../saved/records";
import { edits } from "../saved/work";

/** What some cells hold, by id. A cell with no record is empty, or holds the starting agent. */
type Records = Map<string, Edit | undefined>;

export class Cells {
  readonly first: Cell;
  /** Messages about the first cell, or about all of them. */
  readonly notices = new Notices(() => this.first.draft.editor.focus());
  private readonly removals = new Notices(() => this.adder.focus());
  private readonly adder: HTMLElement;
  /** Removed cells too: Undo brings back their output and their editor's history. */
  private readonly made = new Map<string, Cell>();

  constructor(
    private readonly host: HTMLElement,
    private readonly runner: Runner,
  ) {
    this.first = runner.cells[0] as Cell;
    this.adder = find(host, '[data-action="add-cell"]');
    const list = find(host, "[data-cells]");
    list.before(this.notices.element);
    list.after(this.removals.element);
    onAction(host, "add-cell", () => this.show(this.newId()).draft.editor.focus());
    edits.onChange((key) => this.showSaved(key === null ? edits.keys() : [key]));
    this.showSaved(edits.keys());
  }

  /** The first cell's code, then that of each other cell that has some. */
  get texts(): string[] {
    const written = this.runner.cells.filter((cell) => cell.isSetup || cell.draft.text.trim());
    return written.map(({ draft }) => draft.text);
  }

  get isUntouched(): boolean {
    return !this.first.draft.isEdited && this.texts.length === 1;
  }

  /** Put the reader's own code in the first cell. */
  setFirst(text: string, message: string): void {
    this.swap(new Map([[this.first.id, { text, base: this.first.draft.published }]]), message);
  }

  /** Take someone else's cells, in place of these or below them. They wait to be run. */
  receive(texts: string[], place: "instead" | "below"): void {
    const replaced = place === "instead" ? this.runner.cells : [];
    const records: Records = new Map(replaced.map(({ id }) => [id, undefined]));
    for (const [index, text] of texts.entries()) {
      const isFirst = index === 0 && place === "instead";
      const base = isFirst ? this.first.draft.published : "";
      const id = isFirst ? this.first.id : this.newId(records.keys());
      if (text !== base) records.set(id, { text, base, held: "imported" });
    }
    this.swap(records, t("The shared code is in your playground. None of it has run."));
  }

  /** Undoing is a swap too, so that it cannot lose what was typed in the meantime. */
  private swap(records: Records, message: string): void {
    const before = this.write(records);
    const undo = button(t("Undo"), () => this.swap(before, t("The earlier code is back.")));
    this.notices.report("swap", notice("", message, undo));
  }

  /** Returns what the records replace. */
  private write(records: Records): Records {
    const before: Records = new Map();
    for (const [id, record] of records) {
      before.set(id, edits.get(lessonEditsPrefix + id));
      edits.set(lessonEditsPrefix + id, record);
      const cell = this.runner.cells.find((each) => each.id === id);
      if (!cell) continue;
      this.runner.stop(cell);
      if (cell === this.first) cell.clearError();
      else if (!record) this.hide(cell);
    }
    return before;
  }

  private remove(cell: Cell): void {
    const hadCode = cell.draft.text.trim() !== "";
    const before = this.write(new Map([[cell.id, undefined]]));
    if (!hadCode) return void this.adder.focus();
    const undo = button(t("Undo"), () => {
      this.write(before);
      this.removals.hide(cell.id);
      cell.draft.editor.focus();
    });
    const [line = ""] = before.get(cell.id)?.text.trim().split("\n") ?? [];
    const message = t("Cell removed: {code}", { code: line.slice(0, 40) });
    this.removals.show(cell.id, notice("", message, undo));
    undo.focus();
  }

  /** Cells stand in the order of their ids: a time, in base 36, later than any other's. */
  private newId(reserved: Iterable<string> = []): string {
    const times = [...this.made.keys(), ...reserved].map((id) => /^at-(\w{8,9})$/.exec(id)?.[1]);
    const after = times.map((time) => (Number.parseInt(time ?? "", 36) || 0) + 1);
    return `at-${Math.max(Date.now(), ...after).toString(36)}`;
  }

  private showSaved(keys: string[]): void {
    for (const key of keys) {
      const id = key.slice(lessonEditsPrefix.length);
      if (key.startsWith(lessonEditsPrefix) && id !== this.first.id && edits.get(key))
        this.show(id);
    }
  }

  private show(id: string): Cell {
    const { cells } = this.runner;
    const cell = this.made.get(id) ?? this.make(id);
    if (cells.includes(cell)) return cell;
    const previous = cells.filter((each) => each.id < id).at(-1) ?? this.first;
    previous.element.after(cell.element);
    cells.splice(cells.indexOf(previous) + 1, 0, cell);
    return cell;
  }

  private hide(cell: Cell): void {
    cell.element.remove();
    this.runner.cells.splice(this.runner.cells.indexOf(cell), 1);
  }

  private make(id: string): Cell {
    const { content } = find<HTMLTemplateElement>(this.host, "template");
    const element = document.importNode(find(content, "[data-cell]"), true);
    element.id = `cell-${id}`;
    element.dataset.cell = id;
    for (const control of element.querySelectorAll("button")) control.disabled = false;
    const cell = new Cell(element, this.made.size + 2, this.runner);
    const remove = button(t("Remove"), () => this.remove(cell), "quiet");
    remove.dataset.action = "remove";
    find(element, ".cell-bar").append(remove);
    this.made.set(id, cell);
    return cell;
  }
}
