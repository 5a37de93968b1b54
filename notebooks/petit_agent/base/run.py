"""The outcome of an agent run."""

from dataclasses import dataclass, field

from petit_agent import tracing
from petit_agent.tracing.text import trace_text


@dataclass
class Run:
    """`answer` is None unless `stop_reason` is "answered". Printing a run gives its trace."""

    answer: str | None
    stop_reason: str
    messages: list[dict] = field(repr=False)
    trace: tracing.Trace | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return trace_text(self.trace or tracing.trace_from(self.messages, self.stop_reason))


def end_run(answer: str | None, stop_reason: str, messages: list[dict]) -> Run:
    """Make the Run, and tell the trace why it ends here."""
    return Run(answer, stop_reason, messages, tracing.finish(messages, stop_reason))
