"""Cut a request at its full stops, commas, "and" and "then"."""

from dataclasses import dataclass
from itertools import zip_longest

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.words import Word, Words, has


@dataclass
class Part:
    words: Words
    link: str  # what leads to it: "and", "then", or "." for a new sentence


def _link(word: Word, before: Words) -> str:
    if word.kind not in ("word", "symbol"):
        return ""
    if word.text == ":":  # "subject: Lunch" stays whole
        return "" if before and before[-1].concept in ("subject", "content", "message") else "."
    if word.plain in lexicon.THEN:
        return "then"
    if word.plain in lexicon.AND:
        return "and"
    return "." if word.text in ".?!;\n" else ""


def split(words: Words) -> list[Part]:
    parts = [Part([], ".")]
    for word, following in zip_longest(words, words[1:]):
        opens_a_quote = word.text == ":" and following and following.kind == "quote"
        link = "" if opens_a_quote else _link(word, parts[-1].words)
        if link and parts[-1].words:
            parts.append(Part([], link))
        elif link == "then":
            parts[-1].link = link
        elif not link and (parts[-1].words or not has([word], lexicon.GREETINGS | lexicon.POLITE)):
            parts[-1].words.append(word)
    return [part for part in parts if part.words]


def is_negative(words: Words) -> bool:
    """As in "don't delete it" or « supprime pas »: a negation before or just after the verb."""
    first = next((i for i, word in enumerate(words) if word.concept), len(words))
    is_verb = any(word.concept in lexicon.VERBS for word in words[first : first + 1])
    after = [word for word in words[first + 1 : first + 3] if word.plain in ("pas", "jamais")]
    negated = has(words[:first] + (after if is_verb else []), lexicon.NOT)
    return negated and words[0].plain not in lexicon.MUSINGS
