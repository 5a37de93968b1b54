/** Where the reader is in the page. */

/** The last of these headings that has reached the top third of the window. */
export function currentHeading(selector: string): Element | undefined {
  return [...document.querySelectorAll(selector)]
    .filter((heading) => heading.getBoundingClientRect().top < innerHeight / 3)
    .pop();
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
