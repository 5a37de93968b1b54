"""What a check concludes, and how that is shown."""

from dataclasses import dataclass
from os.path import commonprefix

from petit_agent.display.markup import Html, show, tag, with_code
from petit_agent.display.trace_html import trace_html
from petit_agent.language import _
from petit_agent.tracing import Trace
from petit_agent.tracing.text import trace_text
from petit_agent.tracing.timeline import clip

VERDICT_TYPE = "application/vnd.petit-agent.verdict+json"
MAX_SHARED_START = 120


class Mistake(BaseException):
    """Ends a check. Not an Exception, so that a learner's `except Exception` lets it through."""

    def __init__(
        self, advice: str, given: str = "", actual: str = "", expected: str = "", turn: int = -1
    ) -> None:
        super().__init__(advice)
        self.advice, self.given, self.actual, self.expected = advice, given, actual, expected
        self.turn = turn  # index of the faulty turn, where the code called a model


@dataclass
class Verdict:
    mistake: Mistake | None = None
    trace: Trace | None = None

    @property
    def passed(self) -> bool:
        return self.mistake is None

    @property
    def heading(self) -> tuple[str, str]:
        if self.mistake:
            return _("Not yet."), self.mistake.advice
        return _("Passed!"), _("Your code did the right thing in every case tried.")

    @property
    def facts(self) -> list[tuple[str, str]]:
        if self.mistake is None:
            return []
        actual, expected = _from_their_difference(self.mistake.actual, self.mistake.expected)
        facts = [
            (_("Input"), self.mistake.given),
            (_("Came back"), actual),
            (_("Expected"), expected),
        ]
        return [(name, clip(text)) for name, text in facts if text]

    def __str__(self) -> str:
        lines = [" ".join(self.heading), *(f"  {name} → {text}" for name, text in self.facts)]
        return "\n".join([*lines, trace_text(self.trace)] if self.trace else lines)

    def markup(self) -> Html:
        title, advice = self.heading
        parts = [
            tag("p", tag("b", f"{'✓' if self.passed else '✗'} {title}"), " ", with_code(advice))
        ]
        if self.facts:
            rows = [(tag("dt", name), tag("dd", tag("code", text))) for name, text in self.facts]
            parts.append(tag("dl", *(cell for row in rows for cell in row)))
        if self.mistake and self.trace and self.trace.turns:
            fault = self.mistake.turn % len(self.trace.turns)
            parts.append(trace_html(self.trace, open=True, fault=fault))
        return tag("div", *parts, class_=f"verdict verdict-{'passed' if self.passed else 'failed'}")

    def show(self) -> None:
        show(str(self), self.markup(), {VERDICT_TYPE: {"passed": self.passed}})


def _from_their_difference(*texts: str) -> tuple[str, ...]:
    """Two long texts that start alike would look the same once clipped."""
    skipped = len(commonprefix(texts)) - MAX_SHARED_START
    return tuple(f"…{text[skipped:]}" for text in texts) if skipped > 0 else texts
