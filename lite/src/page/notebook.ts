import type { Cell } from "./cell";

interface NotebookCell {
  id: string;
  source: string | string[];
  outputs?: unknown[];
  execution_count?: number | null;
}

/** The lesson's notebook, with the reader's code in place of the published code. */
export async function notebookWithEdits(address: string, cells: Cell[]): Promise<string> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  const notebook: { cells: NotebookCell[] } = await response.json();

  for (const { id, draft, isExercise } of cells.filter((cell) => cell.draft.isEdited)) {
    const source = isExercise ? `%%check ${id}\n${draft.text}` : draft.text;
    // The stored output came from other code.
    const edited = { source, outputs: [], execution_count: null };
    const published = notebook.cells.find((cell) => cell.id === id);
    if (published) Object.assign(published, edited);
    // The site was updated while this page was open, and the cell has gone.
    else notebook.cells.push(Object.assign({ id, cell_type: "code", metadata: {} }, edited));
  }
  return `${JSON.stringify(notebook, null, 1)}\n`;
}
