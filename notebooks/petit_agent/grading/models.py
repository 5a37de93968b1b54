"""Models for checks: they play a script, and reject what a real API would."""

from collections.abc import Iterable
from itertools import chain, repeat
from typing import Any

from petit_agent.grading.verdict import Mistake
from petit_agent.language import _
from petit_agent.messages import field_of
from petit_agent.messages.rules import broken_rule
from petit_agent.models.scripted import ScriptedModel
from petit_agent.tracing import snapshot

MAX_CALLS = 40


class StrictModel(ScriptedModel):
    """A scripted model that ends the check on a bad history or on one call too many."""

    def __init__(self, replies: Iterable[Any], repeat: bool = False) -> None:
        super().__init__(replies if repeat else _then_complain(replies), repeat)
        self.received: list[list[dict]] = []
        self.offered: list[list[dict]] = []

    def reply(self, messages: list[dict], schemas: list[dict]) -> dict:
        self.received.append(snapshot(messages))
        self.offered.append(snapshot(schemas))
        if len(self.received) > MAX_CALLS:
            raise Mistake(
                _("Your loop never stops calling the model: it needs a step limit."),
                actual=_("still going after {count} calls", count=MAX_CALLS),
                expected=_("a stop at the step limit"),
            )
        if rule := broken_rule(messages):
            raise Mistake(
                rule,
                actual=" → ".join(str(field_of(message, "role")) for message in messages),
                expected=_("user → assistant with its calls → one tool message for each"),
            )
        return super().reply(messages, schemas)

    def __repr__(self) -> str:
        return "model"


def _then_complain(replies: Iterable[Any]) -> Iterable[Any]:
    def complain(_messages: list[dict]) -> None:
        raise Mistake(
            _("The model had finished, and your code called it again."),
            actual=_("one more call"),
            expected=_("a stop once the model asks for no tool"),
        )

    return chain(replies, repeat(complain))
