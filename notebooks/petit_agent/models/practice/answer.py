"""Write the final answer: quote the results, and say plainly what was not done."""

import re
from dataclasses import dataclass

from petit_agent.language import translated
from petit_agent.messages import field_of
from petit_agent.messages import text_of as content_of
from petit_agent.models.practice import lexicon
from petit_agent.models.practice.choose import is_statement
from petit_agent.models.practice.offer import Tool
from petit_agent.models.practice.personal import asked_fact, stated_fact
from petit_agent.models.practice.plan import MAX_PARTS, Step
from petit_agent.models.practice.words import (
    MAX_WORDS,
    Words,
    concepts_of,
    fold,
    has,
    read,
    spellings,
    text_of,
)

MAX_QUOTE = 2000
_MAX_SKIMMED = 20_000
_SOURCES = ("user", "system", "developer")


@dataclass(frozen=True)
class Result:
    tool: str
    arguments: dict
    text: str
    failed: bool


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit] + "…"


def _first_argument(result: Result) -> str:
    return str(next(iter(result.arguments.values()), ""))


def _states(sentence: str, concepts: set[str]) -> bool:
    words = [] if "?" in sentence else read(sentence)
    if not concepts <= set(concepts_of(words)) or asked_fact(words):
        return False
    return bool(stated_fact(words)) or not has(words, lexicon.SECOND_PERSON)


class Answer:
    """Collects the lines of one answer, in the language of the request."""

    def __init__(self, language: str, tools: list[Tool], history: list[dict]) -> None:
        self.language = language
        self.tools = {tool.name: tool for tool in tools}
        self.history = history
        self.lines: list[str] = []
        self.unserved: list[Words] = []

    def translate(self, english: str, /, **values: object) -> str:
        return translated(english, self.language).format(**values)

    def quote(self, result: Result, unplanned: bool = False) -> None:
        _ = self.translate
        text, tool = _cut(result.text.strip(), MAX_QUOTE), self.tools.get(result.tool)
        argument = _first_argument(result)
        if unplanned:  # it may well answer the part that got no call
            self.unserved.clear()
        if result.failed:
            line = _("{tool} did not work. {error}", tool=result.tool, error=text)
        elif not text:
            line = _("{tool} returned nothing.", tool=result.tool)
        elif not argument and re.fullmatch(r"\d\d?:\d\d(:\d\d)?", text):
            line = _("It is {time}.", time=text)
        elif tool and tool.takes("expression") and re.fullmatch(r"[-+\d.e]+", text):
            line = f"{argument} = {text}"
        elif tool and tool.action == "read" and tool.takes("path"):
            line = _("{file} contains:", file=argument) + "\n" + text
        else:
            line = _("Result of {tool}:", tool=result.tool) + ("\n" if "\n" in text else " ") + text
        self.lines.append(line)

    def give_up(self, step: Step) -> None:
        _ = self.translate
        part = _cut(text_of(step.words), 80)
        self.lines.append(_("I stopped before “{part}”: I lack the result it needs.", part=part))

    def decline(self, step: Step) -> None:
        _ = self.translate
        if step.forbidden:
            self.lines.append(_("As you asked, I did not do that."))
        elif step.call:
            tool, names = step.call.tool.name, ", ".join(step.call.missing)
            line = _("To use {tool}, I need a value for: {names}.", tool=tool, names=names)
            self.lines.append(line)
        elif (asked := asked_fact(step.words)) and (said := self._said_before(asked[1])):
            self.lines.append(_("Earlier in this conversation: “{said}”", said=said))
        elif asked and (asked[1][0].concept in lexicon.PERSONAL or not self.tools):
            self.lines.append(_("I do not know: nothing in the messages I was sent says so."))
        else:
            self.unserved.append(step.words)

    def _said_before(self, subject: Words) -> str:
        """The latest statement, by the user or in a system message, that names the subject."""
        wanted = set(concepts_of(subject))
        clue = re.compile("|".join(map(re.escape, spellings(subject[0].concept))))
        for message in reversed(self.history):
            text = content_of(message)[:_MAX_SKIMMED]
            if field_of(message, "role") in _SOURCES and clue.search(fold(text)):
                sentences = re.split(r"(?<=[.!?])\s+|\n", text)[::-1]
                said = [each.strip("- ") for each in sentences if clue.search(fold(each))]
                said = [each for each in said if _states(each, wanted)]
                if said:  # "My name is Ana" rather than a sentence about names
                    return _cut(max(said, key=lambda each: bool(stated_fact(read(each)))), 300)
        return ""

    def text(self) -> str:
        _ = self.translate
        requests = [words for words in self.unserved if not is_statement(words)]
        if self.lines:
            parts = [_cut(text_of(words), 80) for words in requests if concepts_of(words)]
            notes = [
                _("I did not understand “{part}”, or have no tool for it.", part=part)
                for part in parts
            ]
            return "\n".join(self.lines + notes)
        if not requests and any(stated_fact(words) for words in self.unserved):
            return _("Noted, for as long as that message stays in the conversation.")
        if self.tools:
            offers = [
                f"- {name}" + (f" ({tool.summary.rstrip('.')})" if tool.summary else "")
                for name, tool in self.tools.items()
            ]
            opening = _("I did not understand, or have no tool for that. My tools:")
            return "\n".join([opening, *offers])
        if any(concepts_of(words) in (["time"], ["date"], ["date", "date"]) for words in requests):
            return _("I cannot know that: I have no clock, and no tool to read one.")
        return _("I cannot know or do that: I am a simulation, and I was given no tool.")

    def greeting(self) -> str:
        _ = self.translate
        return _("Hello!")

    def too_long(self) -> str:
        _ = self.translate
        return _(
            "I did not understand: I read at most {words} words and {parts} parts. "
            "Put a long text in quotes, or after a colon.",
            words=MAX_WORDS,
            parts=MAX_PARTS,
        )

    def orphan(self) -> str:
        _ = self.translate
        return _("I was sent a tool result without the call that it answers, so I cannot use it.")
