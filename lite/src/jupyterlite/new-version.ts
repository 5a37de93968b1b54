// JupyterLite shows the reader's saved copy of a notebook for ever, even after the lesson changes.
import type { Contents } from "@jupyterlab/services";
import { siteRoot } from "../base/data";
import { t } from "../base/language";
import type { App, Context } from "./app";
import { action, banner, showBanner } from "./banner";

export async function offerNewVersions(app: App): Promise<void> {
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
      showBanner(t("This is the new version. Your work is in {name}.", { name: copy.path }));
    } catch {
      showBanner(t("The browser could not save a copy of your work, so your version stays."));
    }
  };
  const text = t(
    "{name} has changed since you saved it. If you take the new version, yours is kept as a copy.",
    { name: path },
  );
  showBanner(text, action(t("Take the new version"), take, "accept"));
}
