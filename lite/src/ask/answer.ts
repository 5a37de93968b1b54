/** An answer on the page. Its only links are its sources: what a model wrote stays text. */

import { pageData } from "../base/data";
import { element, notice } from "../base/dom";
import { t } from "../base/language";

interface Source {
  address: string;
  page: string;
  title: string;
  quote: string;
}

/** From `petit_agent.course.ask.page`. */
export interface Answer {
  credit: string;
  written: string;
  failure: string;
  sources: Source[];
  trace: string;
}

function withCode(text: string): (Node | string)[] {
  return text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

function sourceItem({ address, page, title, quote }: Source): HTMLElement {
  const number = pageData.lessons.findIndex(({ slug }) => address.startsWith(`${slug}.`)) + 1;
  const place = number ? t("Lesson {number}", { number }) : page;
  const link = element("a", { href: address }, element("span", {}, `${place} `), title);
  return element("li", {}, link, element("blockquote", {}, ...withCode(quote)));
}

function introduction({ written, sources }: Answer): string {
  if (written) return t("The model wrote this from the sections below. Check it against them.");
  if (sources.length > 0)
    return t("Here are the closest passages. They may not answer your question.");
  return t("I found nothing on that in the course. Try other words, or a shorter question.");
}

export function answerParts(answer: Answer): HTMLElement[] {
  const { credit, written, failure, sources } = answer;
  const parts = [
    failure && notice("bad", failure),
    written && element("p", { class: "ask-written" }, ...withCode(written)),
    element("p", { class: written ? "ask-note" : "" }, introduction(answer)),
    sources.length > 0 && element("ol", { class: "ask-sources" }, ...sources.map(sourceItem)),
    element("p", { class: "ask-note" }, credit),
  ];
  return parts.filter((part) => part instanceof HTMLElement);
}
