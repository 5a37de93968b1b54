"""Which lesson a question is about, judged on whole lessons rather than on one section."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from petit_agent.course.ask.wording import Idea

# Added to a word's count in the course, so that a single mention proves little.
DOUBT = 5
CONTRAST = 4  # how far a lesson that uses a word stands above one that does not


class Lessons:
    """“Tool” is in every lesson, but far more often in those that teach it."""

    def __init__(self, stems: Iterable[tuple[str, list[str]]]) -> None:
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)
        self.course: Counter[str] = Counter()
        for lesson, words in stems:
            self.counts[lesson].update(words)
            self.course.update(words)
        self.shares = {
            name: words.total() / self.course.total() for name, words in self.counts.items()
        }

    def mention(self, terms: Iterable[str]) -> bool:
        return any(term in self.course for term in terms)

    def affinity(self, ideas: list[Idea]) -> dict[str, float]:
        """For each lesson, how much more it speaks of these ideas than its length would suggest."""
        return {name: sum(self._stress(name, idea) for idea in ideas) for name in self.counts}

    def _stress(self, lesson: str, idea: Idea) -> float:
        counts, share = self.counts[lesson], self.shares[lesson]
        return max(
            weight * math.log1p(CONTRAST * counts[term] / share / (self.course[term] + DOUBT))
            for term, weight in idea.terms.items()
        )
