"""From a reader's words to the course's: endings, typos, filler and synonyms."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from string import ascii_lowercase

from petit_agent.taught.retrieval import MAX_QUERY_WORDS, STOP_WORDS, keywords

VOCABULARY = Path(__file__).with_name("vocabulary")
SYNONYM_WEIGHT = 0.8
# Only has to cut the forms of one word to the same stump. Three letters always stay.
ENDINGS = {
    "en": re.compile(r"(?<=...)(?:ations?|ions?|at(?:e|es|ed|ing)|ing|ies|ied|ed|es?|y|(?<!s)s)$"),
    "fr": re.compile(
        r"(?<=...)(?:(?:ation|ement|ion|ant|ee?|ie?|eur)s?|ent|ait|ons|e[rz]|i[rt]|[sx])$"
    ),
}
EXCEPTION = re.compile(r"\b[A-Z][A-Za-z]{1,30}Error\b")
SETTING = re.compile(r"\b(?:in|with|en|avec) (\w{2,30})\W{0,5}$", re.IGNORECASE)
ELIDED = re.compile(r"^(?:qu|[cdjlmnst])(?=[aeiouh]\w{4})")
DOUBLED = re.compile(r"([a-z])\1")


@lru_cache(maxsize=20_000)
def stem(word: str, language: str) -> str:
    word = word.replace("oie", "oye")  # “envoie”, “envoyer”
    return DOUBLED.sub(r"\1", ENDINGS[language].sub("", word))


def as_written(terms: Iterable[str]) -> str:
    """Terms for the index. The mark stops it cutting one again, or taking it for a stop word."""
    return " ".join(f"{term}0" for term in terms)


def slips(word: str) -> Iterator[str]:
    """What the reader may have meant, one slip away, the likeliest slips first."""
    cuts = [(word[:i], word[i:]) for i in range(1, len(word) + 1)]
    yield from (a + b[1] + b[0] + b[2:] for a, b in cuts if len(b) > 1)
    yield from (a + letter + b for a, b in cuts for letter in ascii_lowercase)
    # In a short word these two give another real word more often than the intended one.
    if len(word) > 5:
        yield from (a + b[1:] for a, b in cuts if b)
        yield from (a + letter + b[1:] for a, b in cuts if b for letter in ascii_lowercase)


@dataclass
class Idea:
    """A word of the question, and the terms that may stand for it, each with its weight."""

    terms: dict[str, float]
    is_subject: bool
    is_named: bool  # one of the course's own terms, and not by way of a synonym


class Wording:
    def __init__(self, language: str, course_text: str, subjects: Iterable[str]) -> None:
        self.language = language
        lists = tomllib.loads((VOCABULARY / f"{language}.toml").read_text(encoding="utf-8"))
        self.synonyms: dict[str, list[str]] = {}
        for theirs, ours in lists["synonyms"].items():
            for phrase in theirs.split(","):
                self.synonyms.setdefault(self.term(phrase), []).extend(
                    map(self.term, ours.split(","))
                )
        self.jargon = set(self.stems(lists["jargon"]))
        self.core = self.jargon | {*map(self.term, [*subjects, *lists["subjects"].split()])}
        self.subjects = self.core | {term for terms in self.synonyms.values() for term in terms}
        self.filler = set(self.stems(lists["filler"])) - self.subjects
        self.filler |= set(self.stems(lists["ordinary"])) - set(self.stems(course_text))
        written = " ".join([course_text, lists["filler"], lists["ordinary"], *lists["synonyms"]])
        self.words = STOP_WORDS | set(keywords(written))
        # A question is read again for each section that is quoted.
        self.read = lru_cache(maxsize=1)(self._read)
        self.known = {stem(word, language) for word in self.words} | self.subjects

    def stems(self, text: str) -> list[str]:
        return [stem(word, self.language) for word in keywords(text)]

    def term(self, phrase: str) -> str:
        """One or two words as a single term: “system prompt” and `max_steps` are found whole."""
        return "".join(self.stems(phrase))

    def terms(self, text: str) -> list[str]:
        """Its stems, and each pair of neighbours as one term."""
        stems = self.stems(text)
        return [*stems, *map("".join, pairwise(stems))]

    def indexed(self, text: str) -> str:
        return as_written(self.terms(text))

    def corrected(self, word: str) -> str:
        if not 3 < len(word) < 25 or not word.isalpha() or stem(word, self.language) in self.known:
            return word
        # “lagent” and “sarrete” have lost their apostrophe.
        if self.language == "fr" and (bare := ELIDED.sub("", word)) in self.words:
            return bare
        meant = [slip for slip in slips(word) if slip in self.words]
        subjects = [slip for slip in meant if stem(slip, self.language) in self.subjects]
        return [*subjects, *meant, word][0]

    def is_set_elsewhere(self, question: str) -> bool:
        """“A loop in Rust” ends by naming something that the course has never heard of."""
        words = [word for name in SETTING.findall(question) for word in keywords(name)]
        return any(stem(self.corrected(word), self.language) not in self.known for word in words)

    def _read(self, question: str) -> tuple[list[Idea], list[str]]:
        """The question's ideas, and its pairs of neighbouring words."""
        question = EXCEPTION.sub("exception", question)
        words = [self.corrected(word) for word in keywords(question)[:MAX_QUERY_WORDS]]
        stems = self.stems(" ".join(words))
        pairs = list(map("".join, pairwise(stems)))
        ideas = {}
        for position, own in enumerate(stems):
            phrases = pairs[max(position - 1, 0) : position + 1]
            terms = [term for phrase in phrases for term in self.synonyms.get(phrase, ())]
            terms += [phrase for phrase in phrases if phrase in self.subjects]
            weights = dict.fromkeys(terms or self.synonyms.get(own, []), SYNONYM_WEIGHT)
            if own not in self.filler:
                weights[own] = 1
            if weights:
                is_named = not self.core.isdisjoint([own, *phrases])
                ideas[own] = Idea(weights, bool(weights.keys() & self.subjects), is_named)
        return list(ideas.values()), pairs
