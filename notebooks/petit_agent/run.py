"""The outcome of an agent run."""

from dataclasses import dataclass, field

from petit_agent import tracing
from petit_agent.display.trace_text import trace_text


@dataclass
class Run:
    """`answer` is None unless `stop_reason` is "answered". Printing a run gives its trace."""

    answer: str | None
    stop_reason: str
    messages: list[dict] = field(repr=False)

    def __post_init__(self) -> None:
        self.trace = tracing.finish(self.messages, self.stop_reason)

    def __str__(self) -> str:
        return trace_text(self.trace)
