/** The search dialog. Its library and index are fetched when the reader first types. */

export function startSearchDialog(): void {
  const dialog = document.querySelector("[data-search]") as HTMLDialogElement;
  const field = dialog.querySelector("input") as HTMLInputElement;
  const status = dialog.querySelector("[role=status]") as HTMLElement;
  const results = dialog.querySelector("ol") as HTMLElement;
  let loading: Promise<(query: string) => HTMLElement[]> | undefined;

  async function showResults(): Promise<void> {
    const { found = "", none = "", failed = "" } = status.dataset;
    try {
      loading ??= import("./search").then(({ loadSearch }) =>
        loadSearch(dialog.dataset.search ?? ""),
      );
      const items = (await loading)(field.value);
      results.replaceChildren(...items);
      const outcome = items.length ? found.replace("{count}", String(items.length)) : none;
      status.textContent = field.value.trim().length > 1 ? outcome : "";
    } catch {
      loading = undefined;
      status.textContent = failed;
    }
  }

  function open(): void {
    dialog.showModal();
    field.select();
  }

  document.querySelector("[data-open-search]")?.addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    if (event.key === "k" && (event.ctrlKey || event.metaKey) && !event.defaultPrevented) {
      event.preventDefault();
      open();
    }
  });
  field.addEventListener("input", showResults);
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    await showResults();
    results.querySelector("a")?.click();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target as Element).closest("a, [data-close]")) dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    // A search field would otherwise take the first Escape to empty itself.
    if (event.key === "Escape") dialog.close();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops: HTMLElement[] = [field, ...results.querySelectorAll("a")];
    stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
  });
}
