"""Checks for 02-tool-calling."""

from petit_agent.grading.attempt import Attempt
from petit_agent.language import _
from petit_agent.messages import call_tools


def check_read_call(attempt: Attempt) -> None:
    cases: list[tuple[str, dict]] = [("calculate", {"expression": "7*6"}), ("get_time", {})]
    cases += [(attempt.word(), {attempt.word(): value}) for value in (attempt.word(), 3, True)]
    for name, arguments in cases:
        outcome = attempt.call("read_call", call_tools([], [(name, arguments)]))
        expected = repr((name, arguments))
        if isinstance(outcome.error, KeyError) and outcome.error.args[0] in ("name", "arguments"):
            outcome.fail(_("That key is one level deeper, in `call['function']`."), expected)
        if isinstance(outcome.error, NameError) and outcome.error.name == "true":
            outcome.fail(_("The arguments are JSON, not Python: use `json.loads`."), expected)
        pair = outcome.returned(expected)
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            outcome.fail(_("Return two things: the name, then the arguments."), expected)
        if isinstance(pair[1], str):
            outcome.fail(_("The arguments are still a string: parse them as JSON."), expected)
        if tuple(pair) != (name, arguments):
            outcome.fail(_("This is not the call that the reply holds."), expected)
