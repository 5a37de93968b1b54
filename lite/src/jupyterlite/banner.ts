// One message at a time, over the foot of JupyterLite's page.
import { button, element } from "../base/dom";
import { t } from "../base/language";

const BANNER_STYLE = `position: fixed; z-index: 1000; inset: auto 1rem 2rem; max-width: 40rem;
  margin: auto; padding: 0 1rem 1rem; font: 1rem/1.4 var(--jp-ui-font-family);
  color: var(--jp-ui-font-color0); background: var(--jp-layout-color1);
  border: 2px solid var(--jp-brand-color1); border-radius: 6px; box-shadow: var(--jp-elevation-z6)`;

export const banner = element("div", { role: "status", style: BANNER_STYLE, "data-banner": "" });

export function action(label: string, onClick: () => void, kind: "accept" | "reject"): HTMLElement {
  return button(label, onClick, `jp-mod-styled jp-mod-${kind}`);
}

export function showBanner(text: string, ...actions: HTMLElement[]): void {
  const close = action(t("Close"), () => banner.remove(), "reject");
  banner.replaceChildren(element("p", {}, text), ...actions, " ", close);
  document.body.append(banner);
}
