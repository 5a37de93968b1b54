/** Full-text search over the edition's sections, blind to accents and case. */
import MiniSearch, { type SearchResult } from "minisearch";

const MAX_RESULTS = 12;
const WORDS_BEFORE = 6;
const WORDS_SHOWN = 28;
const WORD = /([\p{L}\p{M}\p{N}]+)/u;

function fold(word: string): string {
  return word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("œ", "oe");
}

function words(text: string): string[] {
  return text.split(WORD).filter((_, position) => position % 2);
}

/** The text with its matching words marked, cut down to those around the first one. */
function excerpt(text: string, terms: string[]): (Node | string)[] {
  // Split on a group, so words are at odd positions and what parts them at even ones.
  const pieces = text.split(WORD);
  const matches = (piece: string) => terms.includes(fold(piece));
  const long = pieces.length > 2 * WORDS_SHOWN;
  const start = long ? Math.max(0, pieces.findIndex(matches) - 2 * WORDS_BEFORE) : 0;
  const end = start + 2 * WORDS_SHOWN + (start ? 1 : 0);
  const shown = pieces
    .slice(start, end)
    .map((piece) => (matches(piece) ? tag("mark", piece) : piece));
  return [start ? "… " : "", ...shown, end < pieces.length ? "…" : ""];
}

function tag(name: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(name);
  element.append(...children);
  return element;
}

function resultItem({ id, page, title, text, terms }: SearchResult): HTMLElement {
  const link = tag(
    "a",
    tag("small", page === title ? "" : page),
    tag("strong", ...excerpt(title, terms)),
    tag("span", ...excerpt(text.replaceAll("`", ""), terms)),
  );
  link.setAttribute("href", id);
  return tag("li", link);
}

export async function loadSearch(questionWords: string): Promise<(query: string) => HTMLElement[]> {
  const index = new MiniSearch({
    fields: ["title", "text", "words"],
    storeFields: ["page", "title", "text"],
    tokenize: words,
    processTerm: (word) => (word.length > 1 ? fold(word) : null),
    searchOptions: {
      boost: { title: 3 },
      prefix: (word, position, words) => word.length > 3 || position === words.length - 1,
      fuzzy: (word) => (word.length > 4 ? 1 : false),
      combineWith: "AND",
    },
  });
  index.addAll(await (await fetch("search.json")).json());
  const asking = new Set(words(fold(questionWords)));
  return (query) => {
    // "What is a token" is a search for "token". "What" alone is still a search.
    const subject = words(query).filter((word) => !asking.has(fold(word)));
    const found = index.search(subject.join(" ") || query);
    return found.slice(0, MAX_RESULTS).map(resultItem);
  };
}
