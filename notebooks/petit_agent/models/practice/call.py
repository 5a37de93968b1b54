"""A tool call in the making: the words that ask for it, and those that nothing accounts for yet."""

from collections.abc import Callable
from dataclasses import dataclass, field

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.offer import Parameter, Tool
from petit_agent.models.practice.words import Word, Words, concepts_of, has, text_of

_ALWAYS = lexicon.ASKING | {"aside", "result"}
_IF_NOTHING_CHANGES = {"today", "may", "number", "text", "query", "value", "write", "translate"}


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
    def unexplained(self) -> Words:
        """The rule: each word is an argument, the tool's topic or filler. These are none."""
        return [
            word
            for word in self.words
            if not (word in self.used or self.is_keyword(word) or word.is_filler)
        ]

    @property
    def missing(self) -> list[str]:
        required = (each.name for each in self.tool.parameters if each.required)
        return [name for name in required if name not in self.arguments]

    @property
    def ready(self) -> bool:
        return not self.unexplained and not self.missing

    @property
    def refers_back(self) -> bool:
        return has(self.words, "reference") or "result" in concepts_of(self.words)

    def is_keyword(self, word: Word) -> bool:
        """Does this word ask for the tool or name a parameter, rather than give a value?"""
        if word.kind not in ("word", "symbol") or not word.concept:
            return False
        if self.tool.changes_things:
            harmless = word.concept in lexicon.MAKES and word is self.opening
        else:
            rewrites = self.tool.takes("text", "word", "number", "expression")  # "put it in binary"
            harmless = word.concept in _IF_NOTHING_CHANGES or (rewrites and word.concept == "set")
        return harmless or word.concept in _ALWAYS or word.concept in self.tool.vocabulary

    @property
    def opening(self) -> Word:
        return next((word for word in self.words if not word.is_filler), self.words[0])

    def free(self, *kinds: str) -> Words:
        return [word for word in self.words if word not in self.used and word.kind in kinds]

    def before(self, word: Word) -> Words:
        """The words before this one, nearest first."""
        return self.words[: self.words.index(word)][::-1]

    def after(self, word: Word) -> Words:
        return self.words[self.words.index(word) + 1 :]

    def alike(self, parameter: Parameter) -> list[Parameter]:
        """The parameters of the same kind, this one included."""
        return [each for each in self.tool.parameters if each.kind == parameter.kind]

    def use(self, words: Words) -> str | None:
        """Mark the words as used, and give them back as typed."""
        self.used.update(words)
        is_quote = len(words) == 1 and words[0].kind == "quote"
        return (words[0].plain if is_quote else text_of(words)) or None

    def pick(self, parameter: Parameter, runs: list[Words]) -> Words:
        """Of several values, the one on the parameter's side: "to Lille from Paris"."""

        def side(run: Words) -> int:
            before = [word for word in self.before(run[0]) if not word.plays("article")][:1]
            if before and before[0].kind == "number":
                return -2
            return has(before, "to") - has(before, "from")

        alone = len(self.alike(parameter)) == 1
        if not runs:
            return []
        if parameter.is_named("origin"):
            return min(runs, key=side) if min(map(side, runs)) <= 0 else []
        is_goal = parameter.is_named("destination") or "recipient" in parameter.concepts
        if is_goal or (alone and parameter.kind in ("language", "enum")):
            return max(runs, key=side) if not alone or max(map(side, runs)) != -1 else []
        before = self.before(runs[0][0])[:2]
        if has(before, "from") and not has(before, "of") and not has(self.tool.words, "from"):
            return []  # "a taxi from the airport" is not one to the airport
        return next((run for run in runs if not alone and side(run) == -2), runs[0])

    def from_result(self, take: Callable[[str], object]) -> Later | None:
        return Later(len(self.context.earlier) - 1, take) if self.context.earlier else None
