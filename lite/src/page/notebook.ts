import { pageData, siteRoot } from "../base/data";
import type { Cell } from "./cell";

interface NotebookCell {
  id: string;
  cell_type: string;
  source: string | string[];
  outputs?: unknown[];
  execution_count?: number | null;
}

/** Fill in what petit_lite/downloads/ could not know: where the site is. */
function addSiteAddress(cell: NotebookCell): void {
  const source = [cell.source].flat().join("");
  const site = siteRoot.origin + siteRoot.pathname;
  if (cell.id === "start") {
    cell.source = source.replace(/^SITE = ""$/m, () => `SITE = ${JSON.stringify(site)}`);
  } else if (cell.cell_type === "markdown") {
    const edition = `${site}${pageData.language}/`.replaceAll("(", "%28").replaceAll(")", "%29");
    cell.source = source.replace(/\]\((?=[\w-]+\.html[#)])/g, () => `](${edition}`);
  }
}

/** The lesson's notebook, ready to leave the site, with the reader's code in place of ours. */
export async function notebookWithEdits(address: string, cells: Cell[]): Promise<string> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  const notebook: { cells: NotebookCell[] } = await response.json();
  notebook.cells.forEach(addSiteAddress);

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
