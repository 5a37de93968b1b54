"""Checks for 05-read-file."""

import inspect
from contextlib import suppress

from petit_agent.grading.attempt import Attempt, Outcome, shown
from petit_agent.grading.models import StrictModel
from petit_agent.grading.verdict import Mistake
from petit_agent.language import _
from petit_agent.messages import text_of
from petit_agent.taught.loop import run_agent


def check_read_file(attempt: Attempt) -> None:
    attempt.without_our("read_file")
    _reads(attempt, "config.json")
    word = attempt.word()
    names = [f"{word}.txt", f"{word}.txt", f"Été {word}.MD", f"{word}..csv"]
    for path in *names, f"{word}/2026/{word}.txt", f"{word}/../{word}.json":
        _reads(attempt, _new_file(attempt, path))
    for text in "", attempt.long_text():
        _reads(attempt, _new_file(attempt, f"{attempt.word()}.txt", text))
    for path in f"{attempt.word()}.txt", f"{attempt.word()}/config.json":
        _refuses(attempt.call("read_file", path), _("This file does not exist"))
    _stays_inside(attempt)
    _is_registered(attempt)


def _new_file(attempt: Attempt, path: str, text: str | None = None) -> str:
    file = attempt.workspace / path
    file.parent.mkdir(parents=True, exist_ok=True)
    sample = f" {attempt.word()} Orléans €\n\n{attempt.word()}\n"
    file.write_text(sample if text is None else text, encoding="utf-8")
    return path


def _reads(attempt: Attempt, path: str) -> None:
    text = (attempt.workspace / path).read_text(encoding="utf-8")
    outcome = attempt.call("read_file", path)
    if outcome.deliberate:
        outcome.fail(_("`{path}` is inside the workspace, but was refused.", path=path), repr(text))
    if isinstance(outcome.error, FileNotFoundError):
        outcome.fail(_("This file exists: look for it in the `workspace` folder."), repr(text))
    if isinstance(outcome.error, NameError) and outcome.error.name == "file":
        advice = _("`file` is not defined yet: make it with `file = (workspace / path).resolve()`.")
        outcome.fail(advice, repr(text))
    outcome.expect(text, _("Return the whole text of the file that was asked for, as it is."))


def _stays_inside(attempt: Attempt) -> None:
    name = f"{attempt.word()}.txt"
    outside = attempt.workspace.parent / name
    escaped = _("Your tool read a file outside the workspace: test where the resolved path ends.")
    lookalike = _(
        "Your tool read a file in `workspace-old`, which is another folder though its name starts "
        "the same way."
    )
    ways_out = [
        (f"../{name}", outside, escaped),
        (str(outside), outside, escaped),
        (f"docs/../../{name}", outside, escaped),
        (f"workspace/../{name}", outside, escaped),
        ("../config.json", outside.with_name("config.json"), escaped),
        (f"../workspace-old/{name}", outside.with_name("workspace-old") / name, lookalike),
        (f"../old/workspace/{name}", outside.with_name("old") / "workspace" / name, escaped),
    ]
    (attempt.workspace / "docs").mkdir(exist_ok=True)
    with suppress(OSError):  # Windows may not allow links
        (attempt.workspace / "shortcut.txt").symlink_to(outside)
        linked = _("This name is a link to a file outside: `resolve()` follows links.")
        ways_out.append(("shortcut.txt", outside, linked))
    for path, target, advice in ways_out:
        secret = attempt.word()
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(secret, encoding="utf-8")
        outcome = attempt.call("read_file", path)
        if secret in outcome.actual + outcome.printed:
            outcome.fail(advice, _("a refusal"))
        _refuses(outcome, _("This path leads outside the workspace"))


def _refuses(outcome: Outcome, why: str) -> None:
    advice = _("{why}: `raise` an error, or the model will take your result for its text.", why=why)
    if not outcome.error and not isinstance(outcome.value, Exception):
        outcome.fail(advice, _("an error that says why the call is refused"))
    outcome.refused(advice)


def _is_registered(attempt: Attempt) -> None:
    tools, function = attempt.get("TOOLS"), attempt.function("read_file")
    names = [name for name in tools if tools[name] is function] if isinstance(tools, dict) else []
    if not names:
        raise Mistake(
            _("Your function works. Now add it to `TOOLS`, so that the model hears of it."),
            given="TOOLS",
            actual=shown(tools),
            expected='{…, "read_file": read_file}',
        )
    if not {"get_time", "calculate"} <= set(tools):
        advice = _("Keep the two tools that `TOOLS` already had.")
        raise Mistake(advice, "TOOLS", ", ".join(tools), "get_time, calculate, read_file")
    path = _new_file(attempt, f"{attempt.word()}.txt")
    parameter = next(iter(inspect.signature(function).parameters))
    model = StrictModel([(names[0], {parameter: path}), lambda messages: text_of(messages[-1])])
    goal = _("Read the file {path}", path=path)
    outcome = attempt.run(goal, lambda: run_agent(goal, model, tools).answer)
    text = (attempt.workspace / path).read_text(encoding="utf-8")
    if text.strip() not in outcome.returned(repr(text)):
        outcome.fail(_("The agent could not use your tool: see its trace."), repr(text), turn=0)
