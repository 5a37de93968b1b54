// JupyterLite shows the reader's saved copy of a notebook for ever, even after the lesson changes.
import type { Contents } from "@jupyterlab/services";
import { siteRoot } from "../base/data";
import { button, element } from "../base/dom";
import { t } from "../base/language";

interface Lesson {
  slug: string;
  language: string;
  revision: string;
}

/** The little that we use of JupyterLab's document context and application. */
interface Context {
  path: string;
  ready: Promise<void>;
  model: { getMetadata(key: "petit_agent"): Lesson | undefined; toJSON(): unknown };
  revert(): Promise<void>;
}

interface App {
  restored: Promise<void>;
  serviceManager: { contents: Contents.IManager };
  shell: {
    currentWidget: { context?: Context } | null;
    currentChanged: { connect(listener: () => void): void };
  };
}

const BANNER_STYLE = `position: fixed; z-index: 1000; inset: auto 1rem 2rem; max-width: 40rem;
  margin: auto; padding: 0 1rem 1rem; font: 1rem/1.4 var(--jp-ui-font-family);
  color: var(--jp-ui-font-color0); background: var(--jp-layout-color1);
  border: 2px solid var(--jp-brand-color1); border-radius: 6px; box-shadow: var(--jp-elevation-z6)`;

const banner = element("div", { role: "status", style: BANNER_STYLE, "data-new-version": "" });

export function offerNewVersions(): void {
  const page = window as { jupyterapp?: App };
  // JupyterLite announces its app in no other way than by setting this property.
  const appearance = setInterval(async () => {
    const app = page.jupyterapp;
    if (!app) return;
    clearInterval(appearance);
    await app.restored;
    const seen = new WeakSet<Context>();
    const look = () => {
      const context = app.shell.currentWidget?.context;
      if (!context || seen.has(context)) return;
      seen.add(context);
      // Offline, say, there is no new version to take.
      offer(context, app.serviceManager.contents).catch(console.warn);
    };
    app.shell.currentChanged.connect(look);
    look();
  }, 200);
}

async function offer(context: Context, contents: Contents.IManager): Promise<void> {
  await context.ready;
  const { path } = context;
  const mine = context.model.getMetadata?.("petit_agent");
  if (!mine || path !== `${mine.language}/${mine.slug}.ipynb`) return;
  const response = await fetch(new URL(`lite/files/${path}`, siteRoot), { cache: "no-cache" });
  const published = await response.json();
  if (published.metadata.petit_agent.revision === mine.revision) return;

  const save = (to: string, content: unknown) =>
    contents.save(to, { type: "notebook", format: "json", content });
  const take = async () => {
    banner.remove();
    try {
      const copy = await contents.copy(path, mine.language);
      // The copy also gets what was typed since the last save.
      await save(copy.path, context.model.toJSON());
      await save(path, published);
      await context.revert();
      show(t("This is the new version. Your work is in {name}.", { name: copy.path }));
    } catch {
      show(t("The browser could not save a copy of your work, so your version stays."));
    }
  };
  const text = t(
    "{name} has changed since you saved it. If you take the new version, yours is kept as a copy.",
    { name: path },
  );
  show(text, action(t("Take the new version"), take, "accept"));
}

function action(label: string, onClick: () => void, kind: "accept" | "reject"): HTMLElement {
  return button(label, onClick, `jp-mod-styled jp-mod-${kind}`);
}

function show(text: string, ...actions: HTMLElement[]): void {
  const close = action(t("Close"), () => banner.remove(), "reject");
  banner.replaceChildren(element("p", {}, text), ...actions, " ", close);
  document.body.append(banner);
}
