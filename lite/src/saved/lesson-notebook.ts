/**
 * A lesson as a notebook. The code of the page's cells lives in `edits` alone. The stored notebook
 * holds the rest: outputs, added cells, changed prose and the order.
 */

import { t } from "../base/language";
import { edits } from "./work";

export interface NotebookCell {
  id: string;
  cell_type: string;
  source: string | string[];
  metadata: { tags?: string[]; trusted?: boolean; exercise?: unknown };
  outputs?: unknown[];
  execution_count?: number | null;
}

/** By cell id, the fingerprint of the published source that a notebook started from. */
export type Origins = Record<string, string>;

export interface Notebook {
  cells: NotebookCell[];
  metadata: { petit_agent?: { language: string; slug: string; revision: string; cells?: Origins } };
}

/** FNV-1a. Browsers have no digest on plain http, and none that answers at once. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}

export const sourceOf = ({ source }: NotebookCell) => [source].flat().join("");

export function originsOf({ cells }: Notebook): Origins {
  return Object.fromEntries(cells.map((cell) => [cell.id, fingerprint(sourceOf(cell))]));
}

/** A code cell that the lesson's page shows too. */
export class SharedCell {
  readonly key: string;
  readonly published: string;

  constructor(
    lesson: Notebook,
    private readonly cell: NotebookCell,
  ) {
    const { language, slug } = lesson.metadata.petit_agent ?? {};
    this.key = `${language}/${slug}/${cell.id}`;
    this.published = this.codeIn(sourceOf(cell));
  }

  get code(): string {
    return edits.get(this.key)?.text ?? this.published;
  }

  get source(): string {
    return this.cell.metadata.exercise ? `%%check ${this.cell.id}\n${this.code}` : this.code;
  }

  /** The page has a button in place of an exercise's first line. */
  codeIn(source: string): string {
    return this.cell.metadata.exercise ? source.replace(/^%%check.*\n?/, "") : source;
  }
}

export function sharedCells(lesson: Notebook): Map<string, SharedCell> {
  const shown = lesson.cells.filter(
    ({ cell_type, metadata }) => cell_type === "code" && !metadata.tags?.includes("remove-cell"),
  );
  return new Map(shown.map((cell) => [cell.id, new SharedCell(lesson, cell)]));
}

/** The same cell under another id, where the lesson leaves it alone. */
function setAside(cell: NotebookCell): NotebookCell {
  const { exercise, ...metadata } = cell.metadata;
  return { ...cell, metadata, id: `${cell.id.slice(0, 50)}-${fingerprint(sourceOf(cell))}` };
}

/**
 * Turn into edits the changes of a notebook that was written without the page knowing. Where the
 * page has other code, the notebook's goes in a cell of its own, and `hasCopies` is true.
 */
export function adopt(stored: Notebook, lesson: Notebook, origins: Origins, held?: "imported") {
  const shared = sharedCells(lesson);
  const present = originsOf(lesson);
  const ids = new Set(stored.cells.map(({ id }) => id));

  function isTaken(cell: NotebookCell): boolean {
    const twin = cell.cell_type === "code" && shared.get(cell.id);
    if (!twin || fingerprint(sourceOf(cell)) === origins[cell.id]) return true;
    const text = twin.codeIn(sourceOf(cell));
    if (text === twin.code || text === twin.published) return true;
    if (edits.get(twin.key)) return false;
    // Any other base has the page say that the lesson has changed this cell since.
    const base = origins[cell.id] === present[cell.id] ? twin.published : "";
    try {
      edits.write(twin.key, { text, base, ...(held && { held }) });
    } catch {
      return false;
    }
    edits.notify(twin.key);
    return true;
  }

  const cells = stored.cells.flatMap((cell) => {
    const copy = setAside(cell);
    if (isTaken(cell) || ids.has(copy.id)) return [cell];
    const source = t("The cell above holds the code from the lesson's page. This notebook had:");
    return [cell, { id: `${copy.id}-note`, cell_type: "markdown", metadata: {}, source }, copy];
  });
  const about = { ...lesson.metadata.petit_agent, ...stored.metadata.petit_agent, cells: origins };
  return {
    notebook: {
      ...stored,
      cells,
      metadata: { ...stored.metadata, petit_agent: about },
    } as Notebook,
    hasCopies: cells.length > stored.cells.length,
  };
}

/** All of `first`, and each other item of `second` after the one that it follows there. */
function weave(first: string[], second: string[]): string[] {
  const order = [...first];
  let after = -1;
  for (const id of second) {
    if (order.includes(id)) after = order.indexOf(id);
    else order.splice(++after, 0, id);
  }
  return order;
}

/** The lesson as it is published now, with the reader's edits and all that they added. */
export function compose(lesson: Notebook, stored: Notebook = lesson): Notebook {
  const present = originsOf(lesson);
  const origins = new Map(Object.entries(stored.metadata.petit_agent?.cells ?? present));
  const shared = sharedCells(lesson);
  const byId = ({ cells }: Notebook) => new Map(cells.map((cell) => [cell.id, cell]));
  const [ours, theirs] = [byId(lesson), byId(stored)];

  function cellsAt(id: string): NotebookCell[] {
    const [published, mine, twin] = [ours.get(id), theirs.get(id), shared.get(id)];
    const isChanged = mine && fingerprint(sourceOf(mine)) !== origins.get(id);
    if (!published) return isChanged ? [mine] : [];
    const wasDeleted = !mine && origins.has(id);
    if (wasDeleted && twin?.code === twin?.published) return [];
    const isCode = published.cell_type === "code";
    const fresh = {
      ...published,
      metadata: { ...published.metadata, ...(isCode && { trusted: true }) },
    };
    if (!twin) {
      if (!isChanged) return [fresh];
      return origins.get(id) === present[id] ? [mine] : [fresh, setAside(mine)];
    }
    // Outputs are shown only beside the code that made them, and only if they were made here.
    const isSame = mine?.cell_type === "code" && twin.codeIn(sourceOf(mine)) === twin.code;
    if (isSame && mine.metadata.trusted) return [mine];
    const edited = { ...fresh, source: twin.source, outputs: [], execution_count: null };
    const retyped = isChanged && mine.cell_type !== "code" ? [setAside(mine)] : [];
    return [twin.code === twin.published ? fresh : edited, ...retyped];
  }

  const about = lesson.metadata.petit_agent;
  const orders = [[...theirs.keys()], [...ours.keys()]] as [string[], string[]];
  if (stored.metadata.petit_agent?.revision !== about?.revision) orders.reverse();
  const metadata = { ...stored.metadata, petit_agent: about && { ...about, cells: present } };
  return { ...lesson, metadata, cells: weave(...orders).flatMap(cellsAt) };
}
