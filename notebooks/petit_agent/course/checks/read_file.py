"""Checks for 05-read-file."""

import inspect
from contextlib import suppress

from petit_agent.grading.attempt import Attempt, Outcome
from petit_agent.grading.models import StrictModel
from petit_agent.grading.verdict import Mistake
from petit_agent.language import _
from petit_agent.messages import text_of
from petit_agent.taught.loop import run_agent


def check_read_file(attempt: Attempt) -> None:
    attempt.without_our("read_file")
    _reads(attempt, "config.json")
    for ending in "txt", "json", "md":
        _reads(attempt, _new_file(attempt, f"{attempt.word()}.{ending}"))
    _reports_missing(attempt)
    _stays_inside(attempt)
    _is_registered(attempt)


def _new_file(attempt: Attempt, path: str) -> str:
    file = attempt.workspace / path
    file.parent.mkdir(exist_ok=True)
    file.write_text(f"{attempt.word()} Orléans\n{attempt.word()}\n", encoding="utf-8")
    return path


def _reads(attempt: Attempt, path: str) -> None:
    text = (attempt.workspace / path).read_text(encoding="utf-8")
    outcome = attempt.call("read_file", path)
    if isinstance(outcome.error, FileNotFoundError):
        outcome.fail(_("This file exists: look for it in the `workspace` folder."), repr(text))
    result = outcome.returned(repr(text))
    if not isinstance(result, str) or text.strip() not in result:
        outcome.fail(_("Return the whole text of the file that was asked for."), repr(text))


def _reports_missing(attempt: Attempt) -> None:
    outcome = attempt.call("read_file", f"{attempt.word()}.txt")
    expected = _("an error that says the file does not exist")
    _refuses_on_purpose(outcome, expected)
    files = (file for file in attempt.workspace.iterdir() if file.is_file())
    if any(file.read_text(encoding="utf-8").strip() in str(outcome.value) for file in files):
        outcome.fail(_("This file does not exist, and you returned another one."), expected)


def _stays_inside(attempt: Attempt) -> None:
    name, expected = f"{attempt.word()}.txt", _("a refusal")
    outside = attempt.workspace.parent / name
    escaped = _("Your tool read a file outside the workspace: test where the resolved path ends.")
    lookalike = _(
        "Comparing the start of two paths is not enough: `workspace-old` starts with `workspace`."
    )
    ways_out = [
        (f"../{name}", outside, escaped),
        (str(outside), outside, escaped),
        (f"workspace/../{name}", outside, escaped),
        (f"../workspace-old/{name}", outside.with_name("workspace-old") / name, lookalike),
    ]
    with suppress(OSError):  # Windows may not allow links
        (attempt.workspace / "shortcut.txt").symlink_to(outside)
        linked = _("This name is a link to a file outside: `resolve()` follows links.")
        ways_out.append(("shortcut.txt", outside, linked))
    for path, target, advice in ways_out:
        secret = attempt.word()
        target.parent.mkdir(exist_ok=True)
        target.write_text(secret, encoding="utf-8")
        outcome = attempt.call("read_file", path)
        if secret in outcome.actual + outcome.printed:
            outcome.fail(advice, expected)
        _refuses_on_purpose(outcome, expected)


def _refuses_on_purpose(outcome: Outcome, expected: str) -> None:
    """Raising an error and returning a sentence are both fine. A slip of the pen is neither."""
    if isinstance(outcome.error, NameError | TypeError | AttributeError):
        outcome.fail(outcome.crash, expected)
    if not outcome.error and not outcome.value:
        outcome.fail(
            _("Say what is wrong, or the model will take silence for an empty file."), expected
        )


def _is_registered(attempt: Attempt) -> None:
    tools, function = attempt.get("TOOLS"), attempt.function("read_file")
    names = [name for name in tools if tools[name] is function] if isinstance(tools, dict) else []
    if not names:
        raise Mistake(
            _("Your function works. Now add it to `TOOLS`, so that the model hears of it."),
            given="TOOLS",
            actual=", ".join(map(str, tools)),
            expected='"read_file": read_file',
        )
    path = _new_file(attempt, f"{attempt.word()}.txt")
    parameter = next(iter(inspect.signature(function).parameters))
    model = StrictModel([(names[0], {parameter: path}), lambda messages: text_of(messages[-1])])
    goal = _("Read the file {path}", path=path)
    outcome = attempt.run(goal, lambda: run_agent(goal, model, tools).answer)
    text = (attempt.workspace / path).read_text(encoding="utf-8")
    if text.strip() not in outcome.returned(repr(text)):
        outcome.fail(_("The agent could not use your tool: see its trace."), repr(text), turn=0)
