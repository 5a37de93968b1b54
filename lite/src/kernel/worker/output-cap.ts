// Limits what one cell sends to the page, so that a flood cannot freeze it.
import type { MimeBundle, Output } from "../protocol";

const TEXT_LIMIT = 100_000;
const WRITES_LIMIT = 20_000;
const DISPLAYS_LIMIT = 1_000;
const RICH_LIMIT = 8_000_000;
const ERROR_LIMIT = 20_000;

/** Printing, displaying and errors each have their own budget: a verdict follows a flood. */
export function capped(send: (output: Output) => void): (output: Output) => void {
  const left = {
    printed: TEXT_LIMIT,
    writes: WRITES_LIMIT,
    displays: DISPLAYS_LIMIT,
    plain: TEXT_LIMIT,
    rich: RICH_LIMIT,
  };
  let cut = false;
  let told = false;

  function shorten(text: string, limit: number): string {
    cut ||= text.length > limit;
    return text.slice(0, limit);
  }

  function fit(data: MimeBundle): MimeBundle | undefined {
    const text = data["text/plain"];
    const rich = JSON.stringify({ ...data, "text/plain": undefined });
    if (rich !== "{}" && rich.length <= left.rich) {
      left.rich -= rich.length;
      // Beside a rich form the text is only a fallback, which the reader does not miss.
      if (typeof text !== "string") return data;
      left.rich -= Math.min(text.length, TEXT_LIMIT);
      return { ...data, "text/plain": text.slice(0, TEXT_LIMIT) };
    }
    cut ||= rich !== "{}";
    const kept = typeof text === "string" ? shorten(text, left.plain) : "";
    left.plain -= kept.length;
    return kept ? { "text/plain": kept } : undefined;
  }

  function allowed(output: Output): Output | undefined {
    if (output.output_type === "notice") return output;
    if (output.output_type === "error") {
      const traceback = [shorten(output.traceback.join("\n"), ERROR_LIMIT)];
      return { ...output, evalue: shorten(output.evalue, ERROR_LIMIT), traceback };
    }
    if (output.output_type === "stream") {
      const text = shorten(output.text, left.writes-- > 0 ? left.printed : 0);
      left.printed -= text.length;
      return text ? { ...output, text } : undefined;
    }
    if (left.displays-- <= 0) {
      cut = true;
      return undefined;
    }
    if (output.output_type === "clear_output") return output;
    const data = fit(output.data);
    return data && { ...output, data };
  }

  return (output) => {
    const kept = allowed(output);
    if (kept) send(kept);
    if (cut && !told) send({ output_type: "notice", notice: "capped" });
    told = cut;
  };
}
