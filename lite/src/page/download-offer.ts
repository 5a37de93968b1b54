/** A file's download button. One with a `note` is made from the reader's answers at each press. */

import { button, download, element, notice } from "../base/dom";
import { t } from "../base/language";
import { pythonCall } from "./call";
import { displayed, session } from "./session";

export const DOWNLOAD = "application/vnd.petit-agent.download+json";

function readOffer(value: unknown): { name: string; text: string; note: string } | undefined {
  const { name, text, note = "" } = Object(value);
  const isOffer = [name, text, note].every((field) => typeof field === "string");
  return isOffer ? { name, text, note } : undefined;
}

export function downloadOffer(value: unknown): HTMLElement | undefined {
  const offer = readOffer(value);
  if (!offer) return undefined;
  const { name } = offer;
  const lines = (note: string) => note.split("\n").map((line) => element("p", {}, line));
  const credits = element("div", { role: "status" }, ...lines(offer.note));
  const press = () => (offer.note ? void remake() : download(name, offer.text));
  const save = button(t("Download {name}", { name }), press, "primary");

  async function remake(): Promise<void> {
    if (save.hasAttribute("aria-disabled")) return;
    // Not `disabled`, which would drop the keyboard's focus.
    save.setAttribute("aria-disabled", "true");
    const outputs = await session.evaluate(pythonCall("offer_file", name)).catch(() => []);
    save.removeAttribute("aria-disabled");
    const fresh = outputs.map((output) => readOffer(displayed(output, DOWNLOAD))).find(Boolean);
    if (fresh) {
      credits.replaceChildren(...lines(fresh.note));
      download(name, fresh.text);
    } else {
      const why = t("{name} could not be made. Run the cell again to see why.", { name });
      credits.replaceChildren(notice("bad", why));
    }
  }

  return element("div", { class: "output-html" }, credits, save);
}
