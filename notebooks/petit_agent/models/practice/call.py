"""A tool call in the making: the words that ask for it, and those already turned into arguments."""

from collections.abc import Callable
from dataclasses import dataclass, field

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.offer import Tool
from petit_agent.models.practice.words import Word, Words, concepts_of, has, text_of


@dataclass
class Context:
    """What one part of a request may lean on."""

    around: Words  # the previous request, then this one
    earlier: list[Tool]  # the tools whose results will be known by then, oldest first


@dataclass(frozen=True)
class Later:
    """An argument to take from a result. `take` returns None if the result does not hold it."""

    source: int  # position in Context.earlier
    take: Callable[[str], object]


@dataclass
class Call:
    tool: Tool
    words: Words
    context: Context
    arguments: dict[str, object] = field(default_factory=dict)
    used: set[Word] = field(default_factory=set)

    @property
    def missing(self) -> list[str]:
        required = (each.name for each in self.tool.parameters if each.required)
        return [name for name in required if name not in self.arguments]

    @property
    def refers_back(self) -> bool:
        return has(self.words, lexicon.REFERENCES) or "result" in concepts_of(self.words)

    @property
    def words_before(self) -> Words:
        return self.context.around[: self.context.around.index(self.words[0])]

    def free(self, *kinds: str) -> Words:
        return [word for word in self.words if word not in self.used and word.kind in kinds]

    def after(self, word: Word) -> Words:
        return self.words[self.words.index(word) + 1 :]

    def use(self, words: Words) -> str | None:
        """Mark the words as used, and give them back as typed."""
        self.used.update(words)
        is_quote = len(words) == 1 and words[0].kind == "quote"
        return (words[0].plain if is_quote else text_of(words)) or None

    def is_keyword(self, word: Word) -> bool:
        """Does this word name the tool or a parameter, rather than give a value?"""
        return word.kind == "word" and word.concept in self.tool.vocabulary

    def from_result(self, take: Callable[[str], object]) -> Later | None:
        return Later(len(self.context.earlier) - 1, take) if self.context.earlier else None
