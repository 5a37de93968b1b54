// A lesson links to the book as `../../../en/glossary.html`. JupyterLite looks for that among its files.

const BOOK_PAGE = /^[a-z]{2}\/[\w-]+\.html(#|$)/;

/** Open the book's pages from the site, in a new tab. */
export function leadLinksToTheBook(root: string): void {
  const files = `${root}lite/files/`;
  const mend = (event: Event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>(".jp-RenderedMarkdown a");
    const page = link?.href.replace(files, "").replace(root, "") ?? "";
    if (!link || !BOOK_PAGE.test(page)) return;
    link.href = root + page;
    link.target = "_blank";
    // JupyterLab's own listener would open it as a document.
    event.stopPropagation();
  };
  for (const type of ["click", "auxclick", "contextmenu"]) {
    document.addEventListener(type, mend, { capture: true });
  }
}
