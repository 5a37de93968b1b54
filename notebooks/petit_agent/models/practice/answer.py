"""Write the final answer: quote the results, and say plainly what was not done."""

import re
from dataclasses import dataclass

from petit_agent.language import translated
from petit_agent.messages import field_of
from petit_agent.messages import text_of as content_of
from petit_agent.models.practice import lexicon
from petit_agent.models.practice.offer import Tool
from petit_agent.models.practice.personal import asked_fact, stated_fact
from petit_agent.models.practice.plan import MAX_PARTS, Step
from petit_agent.models.practice.words import MAX_WORDS, Words, concepts_of, has, read, text_of

MAX_QUOTE = 2000
_MAX_SKIMMED = 200  # sentences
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
    return bool(stated_fact(words)) or not has(words, "you")


class Answer:
    """Collects the lines of one answer, in the language of the request."""

    def __init__(self, language: str, tools: list[Tool], history: list[dict]) -> None:
        self.language = language
        self.tools = {tool.name: tool for tool in tools}
        self.history = history
        self.lines: list[str] = []

    def translate(self, english: str, /, **values: object) -> str:
        return translated(english, self.language).format(**values)

    def quote(self, result: Result) -> None:
        _ = self.translate
        text, tool = _cut(result.text.strip(), MAX_QUOTE), self.tools.get(result.tool)
        argument = _first_argument(result)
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

    def text(self) -> str:
        return "\n".join(self.lines)

    def refusal(self, steps: list[Step]) -> str:
        """The answer to a request that gets no call. The conversation itself may hold it."""
        _ = self.translate
        lines = [self._without_a_call(step) for step in steps if not step.ready]
        if lines and all(lines) and not any(step.ready for step in steps):
            return "\n".join(dict.fromkeys(lines))
        if self.tools:
            lost = next((step for step in steps if not step.ready), None)
            lines = [self._reason(lost), _("My tools:")]
            for name, tool in self.tools.items():
                lines.append(
                    f"- {name}" + (f" ({tool.summary.rstrip('.')})" if tool.summary else "")
                )
        else:
            lines = [_("I cannot know or do that: I was given no tool.")]
        offer = _(
            "I am a simulation: I only follow simple requests. For a real model, open the model "
            "menu of a lesson page, or call choose_model(provider) in a notebook."
        )
        return "\n".join([*lines, offer])

    def _reason(self, step: Step | None) -> str:
        _ = self.translate
        if step and step.call and step.call.unexplained:
            words = _cut(" ".join(word.text for word in step.call.unexplained), 80)
            return _(
                "I did nothing: {tool} comes close, but I cannot fit “{words}” into it. "
                "If that is a name or a text, put it in quotes.",
                tool=step.call.tool.name,
                words=words,
            )
        if step and step.call:
            return self._without_a_call(step)
        part = _cut(text_of(step.words), 80) if step else "…"
        return _("I did not understand “{part}”, or have no tool for it.", part=part)

    def _without_a_call(self, step: Step) -> str:
        _ = self.translate
        if step.call and not step.call.unexplained:
            tool, names = step.call.tool.name, ", ".join(step.call.missing)
            return _("To use {tool}, I need a value for: {names}.", tool=tool, names=names)
        if asked := asked_fact(step.words):
            if said := self._said_before(asked[1]):
                return _("Earlier in this conversation: “{said}”", said=said)
            if asked[1][0].concept in lexicon.PERSONAL or not self.tools:
                return _("I do not know: nothing in the messages I was sent says so.")
        if step.words[0].plays("i", "my") and stated_fact(step.words):
            return _("Noted, for as long as that message stays in the conversation.")
        if not self.tools and set(concepts_of(step.words)) - {"today"} in ({"time"}, {"date"}):
            return _("I cannot know that: I have no clock, and no tool to read one.")
        return ""

    def _said_before(self, subject: Words) -> str:
        """The latest statement, by the user or in a system message, that names the subject."""
        wanted = set(concepts_of(subject))
        for message in reversed(self.history):
            if field_of(message, "role") in _SOURCES:
                sentences = re.split(r"(?<=[.!?])\s+|\n", content_of(message))[:_MAX_SKIMMED]
                said = [each.strip("- ") for each in sentences[::-1] if _states(each, wanted)]
                if said:  # "My name is Ana" rather than a sentence about names
                    return _cut(max(said, key=lambda each: bool(stated_fact(read(each)))), 300)
        return ""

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
