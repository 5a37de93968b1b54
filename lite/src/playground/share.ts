/** Both ends of a shared link: making one, and deciding what to do with one. */

import { pageData } from "../base/data";
import { button, element, notice, textBlock } from "../base/dom";
import { formatSize, t } from "../base/language";
import type { Notices } from "../page/notices";
import type { Cells } from "./cells";
import * as link from "./link";

/** The providers' own prefixes, or a long word given as a key. */
const KEY = /\b(sk-|gsk_|hf_|xai-|AIza)[\w-]{20,}|api_?key["'\]\s]*[=:]\s*["'][\w.-]{20,}/i;

function limits(): string {
  return t("A link holds up to {cells} cells and {size} of code, within {length} characters.", {
    cells: link.MAX_CELLS,
    size: formatSize(link.MAX_CODE_BYTES),
    length: link.MAX_LINK_LENGTH.toLocaleString(pageData.language),
  });
}

export async function share({ texts }: Cells, notices: Notices, menuKey: string): Promise<void> {
  const refuse = (why: string) => notices.report("share", notice("bad", why));
  notices.hide("share");
  const code = texts.join("\n");
  // A local server takes any word as its key, such as "ollama".
  const key = menuKey.length >= 12 && code.includes(menuKey) ? menuKey : KEY.exec(code)?.[0];
  if (key) {
    const why = t("A cell seems to hold an API key: {start}… Take it out before you share.", {
      start: key.slice(0, 7),
    });
    return refuse(why);
  }
  const value = await link.linkTo(location.origin + location.pathname, texts).catch((error) => {
    if (!(error instanceof link.BadLink)) throw error;
  });
  if (!value) return refuse(`${t("This is too much code to share.")} ${limits()}`);

  const field = element("input", {
    "data-share-link": "",
    "aria-label": t("Link to your code"),
    class: "field share-link",
    readonly: "",
    value,
  });
  const copy = button(t("Copy"), async () => {
    field.select();
    // Plain http has no clipboard: the link is left selected.
    await navigator.clipboard?.writeText(value).then(() => copy.replaceChildren(t("Copied")));
  });
  const close = button(t("Close"), () => notices.hide("share"), "quiet");
  const about = t(
    "This link holds your cells as they are now, and none of your files or settings.",
  );
  notices.report("share", notice("good", `${about} ${limits()}`, field, copy, close));
  field.select();
}

/** Show the code that the page's address holds. Only the reader's choice puts it in a cell. */
export async function offerSharedCode(cells: Cells, notices: Notices): Promise<void> {
  if (!location.hash.startsWith(link.PREFIX)) return;
  const close = () => {
    history.replaceState(null, "", location.pathname);
    notices.hide("shared");
  };
  const dismiss = button(t("Close"), close, "quiet");
  try {
    const texts = await link.textsIn(location.hash);
    const take = (place: "instead" | "below") => {
      close();
      cells.receive(texts, place);
    };
    // The reader may have started typing since the offer was made.
    const open = () => take(cells.isUntouched ? "instead" : "below");
    const choices = cells.isUntouched
      ? [button(t("Open it in my playground"), open, "primary")]
      : [
          button(t("Add it below my cells"), () => take("below")),
          button(t("Replace my cells"), () => take("instead"), "danger"),
        ];
    const warning = t(
      "This link holds shared code. Nothing has run or changed. Read it first: once you run it, it can read your files and use your API key.",
    );
    const code = texts.map((text) => textBlock(text));
    notices.report("shared", notice("", warning, ...code, ...choices, dismiss));
  } catch (error) {
    if (!(error instanceof link.BadLink)) throw error;
    const why =
      error.reason === "damaged"
        ? t("This link is damaged: it may have been cut short. Ask for it again.")
        : `${t("This link holds too much code.")} ${limits()}`;
    notices.report("shared", notice("bad", `${why} ${t("Nothing was changed.")}`, dismiss));
  }
}
