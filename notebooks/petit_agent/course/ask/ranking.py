"""BM25 over counts of terms, so that a heading's word can count for more than a paragraph's."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

Key = TypeVar("Key")
# The count at which a term earns half of its points. High, since a whole lesson is one document.
SATURATION = 6
SHORTEST = 0.7
PAIR_WEIGHT = 0.5


class Ranking(Generic[Key]):
    def __init__(self, documents: Mapping[Key, Counter[str]]) -> None:
        self.keys = list(documents)
        self.strengths: dict[str, dict[Key, float]] = defaultdict(dict)
        average = sum(each.total() for each in documents.values()) / (len(documents) or 1)
        for key, counts in documents.items():
            # A long document needs more mentions. A very short one still needs several.
            saturation = SATURATION * max(counts.total() / (average or 1), SHORTEST)
            for term, count in counts.items():
                self.strengths[term][key] = count / (count + saturation)

    def scores(self, terms: Iterable[str]) -> dict[Key, float]:
        """Every document's score, in the documents' order."""
        scores = dict.fromkeys(self.keys, 0.0)
        for term in dict.fromkeys(terms):
            if strengths := self.strengths.get(term):
                # By strength, not by presence: a word that pages only mention is still rare.
                rarity = math.log(1 + len(self.keys) / sum(strengths.values()))
                for key, strength in strengths.items():
                    scores[key] += rarity * strength * (PAIR_WEIGHT if " " in term else 1)
        return scores

    def best(self, terms: Iterable[str]) -> Key:
        """The first of the best."""
        scores = self.scores(terms)
        return max(scores, key=scores.__getitem__)
