"""What all the course's models share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from petit_agent import tracing
from petit_agent.language import _


class Model(ABC):
    """Wraps `reply`, so that any loop that calls the model leaves a trace."""

    label: str

    def __call__(self, messages: list[dict], schemas: Sequence[dict] | None = None) -> dict:
        if not isinstance(messages, list | tuple):
            raise TypeError(_("A model takes a list of messages, each with a role and a content."))
        if isinstance(schemas, dict) or any(not isinstance(item, dict) for item in schemas or ()):
            raise TypeError(_("A model takes a list of schemas: use describe_tools(tools)."))
        offered = list(schemas or ())
        turn = tracing.begin_turn(self.label, messages, offered)
        reply = self.reply(messages, offered)
        turn.reply = tracing.snapshot(reply)
        return reply

    @abstractmethod
    def reply(self, messages: list[dict], schemas: list[dict]) -> dict:
        """Return one assistant message."""

    def __repr__(self) -> str:
        return f"<{self.label}>"
