"""Checks for 12-real-models."""

import json
import math

from petit_agent.grading.attempt import Attempt
from petit_agent.language import _


def check_apply_temperature(attempt: Attempt) -> None:
    cases = [({_("sofa"): 0.6, _("bed"): 0.3, _("keyboard"): 0.1}, 0.5)]
    for temperature in 0.1, 0.7, 1.5, 100:
        cases.append(({"a": 0.43, "b": 0.43, "c": 0.13, "d": 0.01}, temperature))
    cases += [({"a": 1.0}, 2), ({"a": 0.5, "b": 0.25}, 1)]
    for temperature in 0.25, 1, 2, 3:
        first, second = (attempt.random.randint(5, 30) for _index in range(2))
        shares = first / 100, second / 100, (100 - first - second) / 100
        cases.append((dict(zip(attempt.words(3), shares, strict=True)), temperature))
    for odds, temperature in cases:
        wanted = _raised(odds, 1 / temperature)
        expected = repr({token: round(chance, 7) for token, chance in wanted.items()})
        outcome = attempt.call_twice("apply_temperature", odds, temperature)
        if isinstance(outcome.error, TypeError) and "+: 'int' and 'str'" in str(outcome.error):
            outcome.fail(_("`sum` of a dictionary adds its keys. Add up its values."), expected)
        got = outcome.returned(expected)
        if not isinstance(got, dict) or got.keys() != odds.keys():
            outcome.fail(_("Return a dictionary with the same tokens as `odds`."), expected)
        if _close(got, wanted):
            continue
        if _close(got, _raised(odds, temperature)):
            outcome.fail(_("This works backwards: the power is `1 / temperature`."), expected)
        if all(isinstance(chance, float) for chance in got.values()) and not math.isclose(
            sum(got.values()), 1, abs_tol=0.01
        ):
            outcome.fail(_("Chances must add up to 1, and these do not."), expected)
        outcome.fail(_("This is not the expected result."), expected)


def _raised(odds: dict[str, float], power: float) -> dict[str, float]:
    total = sum(chance**power for chance in odds.values())
    return {token: chance**power / total for token, chance in odds.items()}


def _close(got: dict, wanted: dict[str, float]) -> bool:
    return all(
        isinstance(got[token], int | float) and math.isclose(got[token], chance, abs_tol=1e-6)
        for token, chance in wanted.items()
    )


def check_anthropic_calls(attempt: Attempt) -> None:
    def use(name: str, arguments: dict) -> dict:
        return {"type": "tool_use", "id": attempt.word(), "name": name, "input": arguments}

    def invented() -> dict:
        return use(attempt.word(), {attempt.word(): 'l\'été "1"', "all": [True, None, {"n": 2}]})

    text = {"type": "text", "text": "tool_use"}
    thinking = {"type": "thinking", "thinking": attempt.word(), "signature": attempt.word()}
    cases: list[list[dict]] = [
        [use("calculate", {"expression": "7*6"})],
        [text, invented()],
        [use("get_time", {}), invented(), text, use("get_time", {})],
        [text],
        [],
        [thinking, invented(), text],
    ]
    for blocks in cases:
        uses = [block for block in blocks if block["type"] == "tool_use"]
        expected = repr([_as_call(block, json.dumps(block["input"])) for block in uses])
        outcome = attempt.call_twice("tool_calls_in", blocks)
        lacks_key = isinstance(outcome.error, KeyError) and outcome.error.args[0] in use("", {})
        if lacks_key and uses != blocks:
            outcome.fail(
                _("Only a `tool_use` block is a call: look at each block's `type`."), expected
            )
        calls = outcome.returned(expected)
        if not isinstance(calls, list) or len(calls) != len(uses):
            outcome.fail(_("Return a list with one call for each `tool_use` block."), expected)
        for call, block in zip(calls, uses, strict=True):
            if not isinstance(call, dict) or "function" not in call:
                advice = _("Each call needs a `function` key, holding `name` and `arguments`.")
                outcome.fail(advice, expected)
            try:
                arguments = call["function"]["arguments"]
                is_right = json.loads(arguments) == block["input"]
            except (LookupError, TypeError, ValueError):
                advice = _("`function` must hold `arguments`, as JSON text: use `json.dumps`.")
                outcome.fail(advice, expected)
            if not is_right or call != _as_call(block, arguments):
                outcome.fail(_("This is not the expected result."), expected)


def _as_call(block: dict, arguments: str) -> dict:
    function = {"name": block["name"], "arguments": arguments}
    return {"id": block["id"], "type": "function", "function": function}


def check_fix_retries(attempt: Attempt) -> None:
    passing = (429, 500, 501, 502, 503, 504, 529, 599)
    lasting = (200, 401, 201, 302, 400, 403, 404, 408, 428, 430, 499)
    cases = [[status] for status in lasting] + [[status, 200] for status in passing]
    cases += [[503, 401], [500, 429, 200], [429, 500, 404], [429, 429, 429], [503, 429, 500]]
    for statuses in [*cases, attempt.random.sample(passing, 3)]:
        _try_retries(attempt, statuses)


def _try_retries(attempt: Attempt, statuses: list[int]) -> None:
    """The server gives these statuses, and then the last one for ever."""
    events: list[str] = []

    def send() -> int:
        events.append("send()")
        return statuses[min(events.count("send()"), len(statuses)) - 1]

    def wait(seconds: float) -> None:
        events.append(f"wait({seconds:g})" if isinstance(seconds, float) else f"wait({seconds!r})")

    function = attempt.function("send_with_retries")
    given = _("A server that answers {statuses}", statuses=", ".join(map(str, statuses)))
    outcome = attempt.run(given, lambda: function(send, wait))
    outcome.ran(repr(statuses[-1]))
    wanted = ["send()", "wait(1)", "send()", "wait(2)", "send()"][: 2 * len(statuses) - 1]
    if events != wanted:
        if events.count("send()") == len(statuses):
            advice = _("Wait 1 second, then 2, and only when another try follows.")
        elif events.count("send()") < len(statuses):
            advice = _("A 429, or a status from 500 up, may pass: wait, then send again.")
        elif len(statuses) == 3:
            advice = _("Give up after three tries.")
        else:
            advice = _("Only a 429 or a status from 500 up is worth another try.")
        outcome.fail(advice, ", ".join(wanted), ", ".join(events))
    outcome.expect(statuses[-1], _("Return the last status."))
