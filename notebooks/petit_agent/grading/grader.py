"""Run a check where it can disturb nothing."""

import builtins
import io
import random
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, chdir, redirect_stderr, redirect_stdout

from petit_agent import tracing
from petit_agent.base.current import imposing
from petit_agent.base.workspace import add_samples
from petit_agent.grading.attempt import Attempt
from petit_agent.grading.verdict import Mistake, Verdict
from petit_agent.language import _
from petit_agent.models.practice import PracticeModel


def judged(judge: Callable[[Attempt], None], source: str = "") -> Verdict:
    with ExitStack() as stack:
        stack.enter_context(chdir(stack.enter_context(tempfile.TemporaryDirectory())))
        add_samples()
        output = stack.enter_context(redirect_stdout(io.StringIO()))
        stack.enter_context(redirect_stderr(output))
        stack.enter_context(imposing(PracticeModel()))
        stack.callback(random.setstate, random.getstate())
        stack.callback(setattr, builtins, "input", builtins.input)
        attempt = Attempt(output, stack.enter_context(tracing.recording()))
        builtins.input = attempt.input
        try:
            attempt.load(source)
            attempt.traces.clear()
            judge(attempt)
        except Mistake as mistake:
            return Verdict(mistake, attempt.traces[-1] if attempt.traces else None)
        except SystemExit:
            return Verdict(
                Mistake(_("Your code quits Python: use `return` instead."), attempt.latest.given)
            )
        except (AttributeError, LookupError, TypeError, ValueError):
            # A check reads what the learner returned, which can have any shape.
            advice = _("Your code gave back something that the check cannot read.")
            return Verdict(Mistake(advice, attempt.latest.given, attempt.latest.actual))
        return Verdict()
