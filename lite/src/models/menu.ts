/** The model menu: a toolbar button that names the chosen model, and the dialog that changes it. */

import { find } from "../base/dom";
import { t } from "../base/language";
import { pythonCall } from "../page/call";
import { session } from "../page/session";
import { chosenKind, type ModelKind, onChoiceChange } from "./choice";
import { LocalPanel } from "./local";
import { ProviderPanel } from "./provider";

export function wakeModelMenu(root: ParentNode = document): void {
  const opener = find<HTMLButtonElement>(root, "[data-model-menu]");
  const dialog = find<HTMLDialogElement>(root, "[data-model-dialog]");
  const form = find<HTMLFormElement>(dialog, "form");
  const picked = form.elements.namedItem("kind") as RadioNodeList;
  const panel = (kind: string) => find(dialog, `[data-model-panel="${kind}"]`);

  const practice: ModelKind = { label: () => t("Practice model"), choice: () => ["practice"] };
  const kinds: Record<string, ModelKind> = {
    practice,
    page: new LocalPanel(panel("page"), dialog),
    provider: new ProviderPanel(panel("provider"), dialog),
  };
  const chosen = () => kinds[chosenKind.get()] ?? practice;

  function showChoice(): void {
    find(opener, "[data-model-label]").textContent = chosen().label();
    opener.dataset.modelMenu = chosenKind.get();
  }

  function showPanel(): void {
    for (const each of dialog.querySelectorAll<HTMLElement>("[data-model-panel]")) {
      each.hidden = each.dataset.modelPanel !== picked.value;
    }
  }

  // Counted, so that choosing again in the menu overrides a cell's own choose_model().
  let choices = 0;
  session.beforeCells(() => `${pythonCall("choose_model", ...chosen().choice())} # ${choices}`);

  opener.addEventListener("click", () => {
    picked.value = chosenKind.get();
    for (const kind of Object.values(kinds)) kind.show?.();
    showPanel();
    dialog.showModal();
    find(form, ":checked").focus();
  });
  form.addEventListener("change", showPanel);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const kind = picked.value;
    if ((await kinds[kind]?.accept?.()) === false) return;
    choices++;
    chosenKind.set(kind);
    dialog.close();
  });
  find(dialog, "[data-model-cancel]").addEventListener("click", () => dialog.close());
  onChoiceChange(showChoice);
  addEventListener("pageshow", showChoice);
  showChoice();
  opener.disabled = false;
}
