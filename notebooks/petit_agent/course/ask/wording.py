"""From a reader's words to terms that can be compared: endings, typos and filler."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from string import ascii_lowercase

from petit_agent.base.search.word_table import keyword_stem as stem
from petit_agent.taught.retrieval import MAX_QUERY_WORDS, STOP_WORDS, keywords


def with_pairs(stems: list[str]) -> list[str]:
    """Each pair of neighbours is a term too: “system prompt” and `max_steps` are found whole."""
    return [*stems, *map(" ".join, pairwise(stems))]


def slips(word: str) -> Iterator[str]:
    """What the reader may have meant, one slip away, the likeliest slips first."""
    yield word.removesuffix("s")  # Snowball leaves “llms” whole.
    cuts = [(word[:i], word[i:]) for i in range(1, len(word) + 1)]
    yield from (a + b[1] + b[0] + b[2:] for a, b in cuts if len(b) > 1)
    yield from (a + letter + b for a, b in cuts for letter in ascii_lowercase)
    # In a short word these two give another real word more often than the intended one.
    if len(word) > 5:
        yield from (a + b[1:] for a, b in cuts if b)
        yield from (a + letter + b[1:] for a, b in cuts if b for letter in ascii_lowercase)


class Wording:
    def __init__(self, language: str, vocabulary: dict, texts: Iterable[str]) -> None:
        self.language = language
        self.filler = STOP_WORDS | set(keywords(vocabulary["filler"]))
        self.elided = re.compile(f"^(?:{vocabulary['elided']})")
        self.words = self.filler | set(keywords(" ".join(texts)))
        self.known = {stem(word, language) for word in self.words}

    def stems(self, text: str) -> list[str]:
        return [stem(word, self.language) for word in keywords(text) if word not in self.filler]

    def terms(self, text: str) -> list[str]:
        return with_pairs(self.stems(text))

    def read(self, question: str) -> list[str]:
        """The stems of a question, its typos mended."""
        return self.stems(" ".join(map(self._corrected, keywords(question)[:MAX_QUERY_WORDS])))

    def _corrected(self, word: str) -> str:
        if not 3 < len(word) < 25 or not word.isalpha() or stem(word, self.language) in self.known:
            return word
        if (bare := self.elided.sub("", word)) in self.words:
            return bare
        return next((slip for slip in slips(word) if slip in self.words), word)
