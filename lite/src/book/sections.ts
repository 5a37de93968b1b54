/** Where the reader is in the page. */

const MASTHEAD_PX = 60;

/** Of these headings, the first one in the top third of the window, or else the last one above. */
export function currentHeading(selector: string): Element | undefined {
  const top = (heading: Element) => heading.getBoundingClientRect().top;
  const reached = [...document.querySelectorAll(selector)].filter((h) => top(h) < innerHeight / 3);
  return reached.find((heading) => top(heading) > MASTHEAD_PX) ?? reached.pop();
}

/** On a short screen the contents scroll: bring this page's entry into view. */
export function revealCurrentPage(): void {
  const entry = document.querySelector<HTMLElement>("#contents [aria-current=page]");
  entry?.closest("nav")?.scrollTo(0, entry.offsetTop - innerHeight * 0.7);
}

export function markCurrentSection(): void {
  const links = document.querySelectorAll<HTMLAnchorElement>(".on-this-page a");
  document.addEventListener("scroll", () => {
    const section = currentHeading("section > h2")?.parentElement;
    for (const link of links) {
      link.setAttribute("aria-current", link.hash === `#${section?.id}` ? "location" : "false");
    }
  });
}
