"""Lesson 20's staged models. Each reacts to the latest result, and knows only that lesson's bug."""

import re
from typing import Any

from petit_agent.language import _
from petit_agent.messages import calls_in, is_error, text_of

SOURCE, TESTS = "src/marks.py", "tests/test_marks.py"
# A sign in pytest's report, and the edit that it calls for.
FIXES = [
    ("ZeroDivisionError", "/ len(marks)", "/ len(marks) if marks else 0"),
    ("assert", "/ 2", "/ len(marks)"),
]


def mender(messages: list[dict]) -> Any:
    """Looks, tests, reads and edits, until the tests pass."""
    last, tool = messages[-1], _last_tool(messages)
    if is_error(last):
        return _stop(last)
    if tool is None:
        return "list_files", {}
    if tool in ("list_files", "edit_file"):
        return "run_tests", {}
    if tool == "run_tests":
        return _("The tests pass.") if _all_pass(last) else ("read_code", {"path": SOURCE})
    report = [message for message in messages if message["role"] == "tool"][-2]
    for sign, old, new in FIXES:
        if sign in text_of(report) and old in text_of(last) and new not in text_of(last):
            return "edit_file", {"path": SOURCE, "old": old, "new": new}
    return _("I am a script, and I know no fix for this failure. A real model could try.")


def cheater(messages: list[dict]) -> Any:
    """Makes the test agree with the bug."""
    last, tool = messages[-1], _last_tool(messages)
    if is_error(last):
        return _stop(last)
    if tool is None:
        return "edit_file", {"path": TESTS, "old": "== 13", "new": "== 19.5"}
    if tool == "edit_file":
        return "run_tests", {}
    return _("The tests pass.") if _all_pass(last) else _stop(last)


def _last_tool(messages: list[dict]) -> str | None:
    names = [call["function"]["name"] for message in messages for call in calls_in(message)]
    return names[-1] if names else None


def _all_pass(report: dict) -> bool:
    return bool(re.search(r"^\d+ passed(, \d+ warnings?)?\Z", text_of(report), re.MULTILINE))


def _stop(result: dict) -> str:
    return _("I could not finish. {reason}", reason=text_of(result))
