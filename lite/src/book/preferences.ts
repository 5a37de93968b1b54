/** The theme and language switches. layout.html and entrance.html read what they remember. */
import { currentHeading } from "./sections";

function remember(preference: "theme" | "language", value: string): void {
  try {
    localStorage.setItem(`petit-agent-${preference}`, value);
  } catch {
    // Storage is blocked or full: the choice holds for this page only.
  }
}

export function startThemeSwitch(): void {
  const button = document.querySelector("[data-theme-switch]");
  const page = document.documentElement.dataset;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (page.theme ? page.theme === "dark" : system.matches);
  const show = () => button?.setAttribute("aria-pressed", String(isDark()));
  button?.addEventListener("click", () => {
    page.theme = isDark() ? "light" : "dark";
    remember("theme", page.theme);
    show();
  });
  system.addEventListener("change", show);
  show();
}

export function startLanguageSwitch(): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[data-language]")) {
    link.addEventListener("click", () => {
      link.hash = currentHeading("[id^=section-]:is(h2, h3)")?.id ?? "";
      remember("language", link.hreflang);
    });
  }
}
