// Runs in every page of JupyterLite, around its own start.
import type { Runtime } from "../base/runtime";
import { beforeAppStarts, type Edition } from "../jupyterlite/app";
import { leadLinksToTheBook } from "../jupyterlite/links";
import { shareServiceWorker } from "../jupyterlite/service-worker";
import { provideWorkers } from "../jupyterlite/workers";
import { serviceWorkerInControl } from "../kernel/bridge";

const root = new URL("..", import.meta.url).href;

/** `configure` writes JupyterLite's options in the page and starts fetching the app. */
export async function start(
  configure: () => Promise<unknown>,
  worker: string,
  runtime: Runtime,
): Promise<void> {
  const hasServiceWorker = await serviceWorkerInControl(root);
  provideWorkers(worker, { root, runtime, hasServiceWorker });
  leadLinksToTheBook(root);
  await configure();

  // Until the next await, the app cannot have read its options.
  const holder = document.getElementById("jupyter-config-data") as HTMLElement;
  const options = JSON.parse(holder.textContent);
  if (hasServiceWorker) shareServiceWorker(root, options.appVersion);
  const editions: Record<string, Edition> = options.petitAgentEditions;
  const language = chooseLanguage(Object.keys(editions));
  options.settingsOverrides["@jupyterlab/apputils-extension:themes"] = { theme: chooseTheme() };
  const locale = editions[language]?.locale;
  if (locale) {
    // Only a default: a language chosen in the Settings menu still wins.
    options.settingsOverrides["@jupyterlab/translation-extension:plugin"] = { locale };
  }
  holder.textContent = JSON.stringify(options);

  // With this, the lesson page's helpers, such as `t`, work here too.
  const data = Object.assign(document.createElement("script"), { id: "page-data" });
  data.type = "application/json";
  data.text = JSON.stringify({ ...editions[language]?.pageData, root });
  document.head.append(data);
  const parts = Promise.all([import("../jupyterlite/workbench"), import("../jupyterlite/stop")]);
  beforeAppStarts(async (app) => {
    const [{ join }, { makeInterruptStop }] = await parts;
    makeInterruptStop(app);
    await join(app, editions, hasServiceWorker);
  });
}

/** The book's theme, until one is chosen in the Settings menu. */
function chooseTheme(): string {
  let isDark = matchMedia("(prefers-color-scheme: dark)").matches;
  try {
    const chosen = localStorage.getItem("petit-agent-theme");
    if (chosen) isDark = chosen === "dark";
  } catch {
    // Storage is blocked: the book follows the system too.
  }
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  return isDark ? "JupyterLab Dark" : "JupyterLab Light";
}

/** The language of the lesson in the address, or else the browser's. */
function chooseLanguage(offered: string[]): string {
  const folder = new URLSearchParams(location.search).get("path")?.split("/")[0] ?? "";
  const wanted = [folder, ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wanted.find((language) => offered.includes(language)) ?? (offered[0] as string);
}
