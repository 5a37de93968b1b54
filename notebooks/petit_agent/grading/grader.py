"""Find an exercise's check, and run it where it can disturb nothing."""

import builtins
import importlib
import io
import random
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, chdir, redirect_stderr, redirect_stdout
from pathlib import Path

from petit_agent import checks, tracing
from petit_agent.choice import imposing
from petit_agent.grading.attempt import Attempt
from petit_agent.grading.verdict import Mistake, Verdict
from petit_agent.language import _
from petit_agent.practice import PracticeModel
from petit_agent.workspace import add_samples


def check(exercise: str, source: str) -> None:
    """Judge `source` as an answer to an exercise, and show the verdict."""
    grade(exercise, source).show()


def grade(exercise: str, source: str) -> Verdict:
    return judged(find_check(exercise), source)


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
            return Verdict(Mistake(_("Your code quits Python: use `return` instead.")))
        except (AttributeError, LookupError, TypeError, ValueError):
            # A check reads what the learner returned, which can have any shape.
            advice = _("Your code gave back something that the check cannot read.")
            return Verdict(Mistake(advice, attempt.latest.given, attempt.latest.actual))
        return Verdict()


def find_check(exercise: str) -> Callable[[Attempt], None]:
    name = f"check_{exercise.replace('-', '_')}"
    # Reading the files is far quicker in a browser than importing every lesson's checks.
    for file in Path(checks.__path__[0]).glob("*.py"):
        if f"def {name}(" in file.read_text(encoding="utf-8"):
            module = importlib.import_module(f"{checks.__name__}.{file.stem}")
            judge: Callable[[Attempt], None] = getattr(module, name)
            return judge
    raise LookupError(_("There is no exercise named {exercise}.", exercise=exercise))
