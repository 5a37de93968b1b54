"""Checks for 12-real-models."""

import json
import math

from petit_agent.grading.attempt import Attempt
from petit_agent.language import _


def check_apply_temperature(attempt: Attempt) -> None:
    cases = [({_("sofa"): 0.6, _("bed"): 0.3, _("keyboard"): 0.1}, 0.5)]
    for temperature in 0.25, 1, 2, 4:
        first, second = (attempt.random.randint(5, 30) for _index in range(2))
        shares = first / 100, second / 100, (100 - first - second) / 100
        cases.append((dict(zip(attempt.words(3), shares, strict=True)), temperature))
    for odds, temperature in cases:
        wanted = _raised(odds, 1 / temperature)
        expected = repr({token: round(chance, 3) for token, chance in wanted.items()})
        outcome = attempt.call("apply_temperature", dict(odds), temperature)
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
            outcome.fail(_("Chances must add up to 1: divide each weight by the total."), expected)
        outcome.fail(_("This is not the expected result."), expected)


def _raised(odds: dict[str, float], power: float) -> dict[str, float]:
    total = sum(chance**power for chance in odds.values())
    return {token: chance**power / total for token, chance in odds.items()}


def _close(got: dict, wanted: dict[str, float]) -> bool:
    return all(
        isinstance(got[token], int | float) and math.isclose(got[token], chance, abs_tol=0.002)
        for token, chance in wanted.items()
    )


def check_anthropic_calls(attempt: Attempt) -> None:
    def use(name: str, arguments: dict) -> dict:
        return {"type": "tool_use", "id": attempt.word(), "name": name, "input": arguments}

    def invented() -> dict:
        return use(attempt.word(), {attempt.word(): attempt.word(), attempt.word(): True})

    text = {"type": "text", "text": attempt.word()}
    first = use("calculate", {"expression": "7*6"})
    for blocks in [first], [text, invented()], [invented(), use("get_time", {})], [text]:
        uses = [block for block in blocks if block["type"] == "tool_use"]
        expected = repr([_as_call(block, json.dumps(block["input"])) for block in uses])
        outcome = attempt.call("tool_calls_in", json.loads(json.dumps(blocks)))
        if isinstance(outcome.error, KeyError) and text in blocks:
            outcome.fail(_("A text block is not a call: look at each block's `type`."), expected)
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
    passing, lasting = (429, 500, 503, 529), (400, 401, 403, 404)
    pick = attempt.random.choice
    for statuses in (
        [200],
        [429, 200],
        [401],
        [pick(passing), pick(passing), 200],
        [pick(passing), pick(lasting)],
        [pick(passing), pick(passing), pick(passing)],
        *([status] for status in lasting),
    ):
        _try_retries(attempt, statuses)


def _try_retries(attempt: Attempt, statuses: list[int]) -> None:
    """The server gives these statuses, and then the last one for ever."""
    sent: list[int] = []
    waits: list[float] = []

    def send() -> int:
        sent.append(statuses[min(len(sent), len(statuses) - 1)])
        return sent[-1]

    function = attempt.function("send_with_retries")
    given = _("A server that answers {statuses}", statuses=", ".join(map(str, statuses)))
    outcome = attempt.run(given, lambda: function(send, waits.append))
    outcome.returned(repr(statuses[-1]))
    if len(sent) != len(statuses):
        if len(sent) < len(statuses):
            advice = _("A 429, or a status from 500 up, may pass: wait, then send again.")
        elif len(statuses) == 3:
            advice = _("Give up after three tries.")
        else:
            advice = _("The same request would get the same status: do not send it again.")
        expected, actual = (_("requests: {count}", count=len(each)) for each in (statuses, sent))
        outcome.fail(advice, expected, actual)
    wanted = [1, 2][: len(statuses) - 1]
    if waits != wanted:
        advice = _("Wait 1 second, then 2, and only when another try follows.")
        expected, actual = (_("waits: {seconds}", seconds=each) for each in (wanted, waits))
        outcome.fail(advice, expected, actual)
    outcome.expect(statuses[-1])
