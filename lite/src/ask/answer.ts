/** An answer on the page. Its only links are its sources: what a model wrote stays text. */

import { element, notice } from "../page/dom";
import { t } from "../page/language";
import { sanitise } from "../page/sanitise";

interface Source {
  address: string;
  page: string;
  title: string;
  quote: string;
}

/** From `petit_agent.ask.page`. */
export interface Answer {
  model: string;
  written: string;
  failure: string;
  sources: Source[];
  trace: string;
}

function sourceItem({ address, page, title, quote }: Source): HTMLElement {
  const number = Number.parseInt(address, 10);
  const place = number ? t("Lesson {number}", { number }) : page;
  const link = element("a", { href: address }, element("span", {}, place), " ", title);
  return element("li", {}, link, element("blockquote", {}, quote));
}

function introduction({ written, sources }: Answer): string {
  if (written) return t("The model wrote this from the sections below. Check it against them.");
  if (sources.length > 0) return t("Here is what the course says:");
  return t("The course does not seem to cover this. Try other words, or a shorter question.");
}

export function answerParts(answer: Answer): HTMLElement[] {
  const { model, written, failure, sources } = answer;
  const parts = [
    failure && notice("bad", failure),
    written && element("p", { class: "ask-written" }, written),
    element("p", { class: written ? "ask-note" : "" }, introduction(answer)),
    sources.length > 0 && element("ol", { class: "ask-sources" }, ...sources.map(sourceItem)),
    !failure && element("p", { class: "ask-note" }, t("Model: {model}", { model })),
  ];
  return parts.filter((part) => part instanceof HTMLElement);
}

export function traceOf({ trace }: Answer): DocumentFragment {
  const content = sanitise(trace);
  for (const block of content.querySelectorAll("pre")) block.tabIndex = 0;
  return content;
}
