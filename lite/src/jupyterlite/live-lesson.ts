/** Keeps the cells of an open lesson and the page's edits in step, keystroke by keystroke. */

import { notice } from "../base/dom";
import { t } from "../base/language";
import type { Notices } from "../page/notices";
import { type SharedCell, sharedCells } from "../saved/lesson-notebook";
import { publishedAt } from "../saved/migrate";
import { edits, places } from "../saved/work";
import type { Context, SharedCellModel } from "./app";

const saving = new Set<string>();

/** Whether what is being written at this path comes from cells that are kept in step. */
export const isSavingLesson = (path: string) => saving.has(path);

function keepEdit(twin: SharedCell, text: string): void {
  const { base = twin.published, held } = edits.get(twin.key) ?? {};
  const edit = { text, base, ...(held === "imported" && { held }) };
  edits.set(twin.key, text === twin.published ? undefined : edit);
}

function warnOf(path: string, twins: SharedCell[], notices: Notices): void {
  const made = twins.flatMap(({ key, published }) => {
    const edit = edits.get(key);
    return edit ? [{ isHeld: edit.held === "imported", isOld: edit.base !== published }] : [];
  });
  const warnings = [
    made.some(({ isHeld }) => isHeld) &&
      t("Some code in this notebook comes from an imported file. Read it before you run it."),
    made.some(({ isOld }) => isOld) &&
      t("The lesson has changed a cell since you edited it. Its page shows the new version."),
  ].filter(Boolean);
  if (warnings.length > 0) notices.show(path, notice("", warnings.join(" ")));
  else notices.hide(path);
}

export async function followLesson(context: Context, notices: Notices): Promise<void> {
  await context.ready;
  const { path, model } = context;
  const lesson = await publishedAt(path);
  const about = model.getMetadata?.("petit_agent");
  if (!lesson || !about?.cells || about.slug !== lesson.metadata.petit_agent?.slug) return;
  const shared = sharedCells(lesson);
  // Once renamed, it is a notebook of the reader's own.
  const isLesson = () => !context.isDisposed && context.path === path;

  function pairs(): [SharedCellModel, SharedCell][] {
    return (isLesson() ? (model.sharedModel.cells ?? []) : []).flatMap((cell) => {
      const twin = cell.cell_type === "code" && shared.get(cell.id);
      return twin ? [[cell, twin]] : [];
    });
  }

  /** Each cell's code when both sides last agreed: only a change made here is ever written. */
  const agreed = new Map<string, string>();
  let isBusy = false;

  function pull(): void {
    isBusy = true;
    for (const [cell, twin] of pairs()) {
      agreed.set(cell.id, twin.code);
      if (twin.codeIn(cell.getSource()) !== twin.code) cell.setSource(twin.source);
    }
    isBusy = false;
    warnOf(path, isLesson() ? [...shared.values()] : [], notices);
  }

  function push(): void {
    if (isBusy) return;
    const changed = pairs()
      .map(([cell, twin]) => ({ id: cell.id, twin, text: twin.codeIn(cell.getSource()) }))
      .filter(({ id, text }) => text !== agreed.get(id));
    // Each edit is announced, and pulling then would undo the cells that are still to be kept.
    isBusy = true;
    for (const { id, twin, text } of changed) {
      agreed.set(id, text);
      keepEdit(twin, text);
      places.set("last", { lesson: about?.slug ?? "", cell: id });
    }
    isBusy = false;
  }

  pull();
  edits.onChange(() => isBusy || pull());
  model.contentChanged.connect(push);
  context.saveState.connect((_, state) => {
    if (state === "started" && isLesson()) saving.add(path);
    else saving.delete(path);
  });
}
