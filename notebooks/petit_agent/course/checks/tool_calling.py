"""Checks for 02-tool-calling."""

from petit_agent.grading.attempt import Attempt
from petit_agent.language import _
from petit_agent.messages import call_tools

# Each is written differently in JSON and in Python, or holds what a home-made parser would cut at.
AWKWARD_VALUES = [3, True, None, 'l\'été: "true", {1}\n', [1.5, {"a": False}]]


def check_read_call(attempt: Attempt) -> None:
    cases: list[list] = [[("calculate", {"expression": "7*6"})], [("get_time", {})]]
    for value in attempt.word(), *AWKWARD_VALUES:
        cases.append([(attempt.word(), {attempt.word(): value, attempt.word(): 0})])
    cases.append([(name, {name: 1}) for name in attempt.words(3)])
    for calls in cases:
        outcome, expected = attempt.call_twice("read_call", call_tools([], calls)), repr(calls[0])
        if isinstance(outcome.error, KeyError) and str(outcome.error) in ("'name'", "'arguments'"):
            outcome.fail(_("`name` and `arguments` are both keys of `call['function']`."), expected)
        if isinstance(outcome.error, NameError) and outcome.error.name in ("true", "null"):
            outcome.fail(_("The arguments are JSON, not Python: use `json.loads`."), expected)
        pair = outcome.returned(expected)
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            outcome.fail(_("Return two things: the name, then the arguments."), expected)
        if pair[0] == calls[0][0] and isinstance(pair[1], str):
            outcome.fail(_("The arguments are still a string: parse them as JSON."), expected)
        if tuple(pair) != calls[0]:
            outcome.fail(_("This is not the first call that the reply holds."), expected)
