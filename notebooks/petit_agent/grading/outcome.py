"""One call of the learner's code, and what a check may require of it."""

import re
from dataclasses import dataclass
from typing import Any, NoReturn

from petit_agent.grading.verdict import Mistake
from petit_agent.language import _


@dataclass
class Outcome:
    """What the call returned, or the error that it raised.

    Advice names a cause only when the check has shown it. Otherwise it restates what the task
    asks, or is left out: the input, what came back and what was expected are always shown.
    """

    given: str
    value: Any = None
    error: Exception | None = None
    printed: str = ""
    crash: str = ""  # the line of the error, and help with it
    deliberate: bool = False  # the error comes from a `raise` or an `assert` in the cell

    @property
    def actual(self) -> str:
        text = f"{type(self.error).__name__}: {self.error}" if self.error else repr(self.value)
        return re.sub(r"[\w.]+\.<locals>\.", "", text)

    @property
    def slipped(self) -> bool:
        """The error is a slip of the pen, which must not pass for a refusal."""
        slips = NameError | TypeError | AttributeError | LookupError
        return isinstance(self.error, slips) and not self.deliberate

    def fail(self, advice: str, expected: str = "", actual: str = "", turn: int = -1) -> NoReturn:
        advice = advice or _("This is not the expected result.")
        raise Mistake(advice, self.given, actual or self.actual, expected, turn)

    def ran(self, expected: str = "") -> Any:
        """The value, which may be None, failing on a crash."""
        if self.error:
            self.fail(self.crash, expected)
        if isinstance(self.value, Exception):
            self.fail(_("Your function returns an error: only `raise` sets one off."), expected)
        return self.value

    def returned(self, expected: str = "") -> Any:
        """The value, failing on a crash or on None."""
        if self.ran(expected) is not None:
            return self.value
        if self.printed:
            advice = _(
                "Your function prints, but gives back `None`: only `return` hands a result back."
            )
            self.fail(advice, expected)
        self.fail(_("Your function gave back `None`: is a `return` missing?"), expected)

    def expect(self, expected: Any, advice: str = "") -> None:
        value = self.ran("None") if expected is None else self.returned(repr(expected))
        if value != expected:
            self.fail(advice, repr(expected))

    def allowed(self, advice: str) -> None:
        """A rule allows a call by raising nothing."""
        if self.error:
            expected = _("no error: the call goes through")
            self.fail(self.crash if self.slipped else advice, expected)

    def refused(self, advice: str) -> None:
        """A rule refuses a call by raising an error that says why. A crash is no refusal."""
        expected = _("an error that says why the call is refused")
        if self.slipped or not self.error:
            value = self.ran(expected)
            if value is False or isinstance(value, str):
                advice = _("A rule refuses with `raise`: what it returns is ignored.")
                self.fail(advice, expected)
            self.fail(advice, expected, _("no error: the call goes through"))
        if str(self.error).strip() in ("", "None"):
            self.fail(_("Say what went wrong, so that the model can try again."), expected)
