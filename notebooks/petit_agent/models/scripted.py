"""A model that plays a script, to stage a scene or to test a loop."""

from collections.abc import Iterable
from copy import deepcopy
from itertools import cycle
from typing import Any

from petit_agent.base.model import Model
from petit_agent.language import _
from petit_agent.messages import ModelError, call_tools, say


class ScriptedModel(Model):
    """Gives the replies in order, whatever it is asked; with `repeat`, for ever.

    A reply is a text, a tool call as (name, arguments), a list of such calls, a whole assistant
    message, or a function that takes the messages and returns one of these.
    """

    scripted = True  # So an SDK may ask it for a schema: the script's author writes the JSON.

    def __init__(self, replies: Iterable[Any], repeat: bool = False) -> None:
        self.label = _("Scripted model (a simulation)")
        self._replies = cycle(replies) if repeat else iter(replies)

    def reply(self, messages: list[dict], schemas: list[dict]) -> dict:
        line = next(self._replies, None)
        if line is None:
            raise ModelError(_("The scripted model has played all its replies. Make a new one."))
        if callable(line):
            line = line(messages)
        if isinstance(line, str):
            return say(line)
        if isinstance(line, dict):
            return deepcopy(line)
        return call_tools(messages, [line] if isinstance(line, tuple) else line)
