"""An agent's score in the gauntlet, and whose code earned it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from petit_agent.display.markup import show, tag
from petit_agent.grading.trials import face_trials
from petit_agent.language import _

_borrowed: dict[str, None] = {}  # the titles of the lent parts that have run, in order


def lent(title: str) -> Callable:
    """Mark a function of ours that stands in for the learner's: the gauntlet says when it ran."""

    def mark(function: Callable) -> Callable:
        @wraps(function)
        def noted(*arguments: Any, **keywords: Any) -> Any:
            _borrowed[title] = None
            return function(*arguments, **keywords)

        return noted

    return mark


def gauntlet(agent: Callable) -> None:
    """Score `agent(goal, model, tools)`, which returns an answer or a Run."""
    _borrowed.clear()
    verdicts = face_trials(agent)
    survived = sum(verdict.passed for verdict in verdicts.values())
    total, notes = len(verdicts), []
    score = _("Survives {survived} of {total}", survived=survived, total=total)
    if _borrowed:
        score = _("With the course's code: {survived} of {total}", survived=survived, total=total)
        notes = [_("This is not your own score yet. These parts are the course's:")]
        notes += [f"– {title}" for title in _borrowed]
    label = _("Scripted model (a simulation)")
    lines = {name: f"{'✓' if verdict.passed else '✗'} {name}" for name, verdict in verdicts.items()}
    rows = [
        tag("p", lines[name], class_="trial-passed")
        if verdict.passed
        else tag("details", tag("summary", lines[name]), verdict.markup(), class_="trial-failed")
        for name, verdict in verdicts.items()
    ]
    heading = tag("p", tag("b", score), " ", tag("span", label, class_="trace-model"))
    text = "\n".join([f"{score} [{label}]", *notes, *lines.values()])
    credits = (tag("p", note) for note in notes)
    show(text, tag("div", heading, *credits, *rows, class_="trace gauntlet"))
