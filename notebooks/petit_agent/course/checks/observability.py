"""Checks for 11-observability."""

import logging
import re
from copy import deepcopy
from functools import partial
from typing import Any

from petit_agent.grading.attempt import HALVES, Attempt, Outcome
from petit_agent.grading.models import StrictModel
from petit_agent.language import _
from petit_agent.messages import call_tools, say
from petit_agent.taught.dispatcher import dispatch
from petit_agent.taught.schemas import describe_tools
from petit_agent.taught.tools import get_time


class KeptLog(logging.Logger):
    """Keeps its lines. It is not registered with `logging`, so a check leaves nothing behind."""

    def __init__(self) -> None:
        super().__init__("check")
        self.lines: list[str] = []

    def handle(self, record: logging.LogRecord) -> None:
        self.lines.append(logging.Formatter("%(levelname)s %(message)s").format(record))

    def __str__(self) -> str:
        return "\n".join(self.lines) or _("an empty log")

    def __repr__(self) -> str:
        return "log"


def check_find_unfinished(attempt: Attempt) -> None:
    cases = [
        ["a1 request started", "b2 request started", "a1 request completed ms=905"],
        ["a1 request started", "a1 request failed ms=12"],
        ["a1 request started", "a1 model started", "a1 model completed ms=812"],
        ["a1 request started", "a12 request started", "a12 request completed"],
        ["a1 request started", "a1 request failed error=not_started"],
        ["a1 request started user=7", "a1 model failed error=request"],
        ["a1 model started", "b2 request completed ms=3"],
        [],
    ]
    for tool in "read_file", "request_refund":
        endings = [
            "request completed ms=9",
            "request failed",
            f"{tool} completed",
            f"{tool} failed",
        ]
        ids = list(attempt.words(4))
        lines = [f"{id} {step} started" for step in ("request", tool) for id in ids]
        ends = [f"{id} {ending}" for id, ending in zip(ids, endings, strict=True)]
        cases.append(lines + attempt.random.sample(ends, 4))
    for lines in cases:
        events = {tuple(line.split()[:3]) for line in lines}
        wanted = {id for id, *event in events if event == ["request", "started"]}
        wanted -= {id for id, step, event in events if step == "request" and event != "started"}
        outcome, expected = attempt.call_twice("unfinished", lines), repr(wanted)
        if not isinstance(found := outcome.returned(expected), set | frozenset):
            outcome.fail(_("Return a set of ids."), expected)
        if wanted - set(found):
            advice = _("A request is missing. Only the `request` step tells whether it ended.")
            outcome.fail(advice, expected)
        if set(found) - wanted:
            advice = _("Keep only requests that started and never ended: a failure is an end too.")
            outcome.fail(advice, expected)


class Secrets:
    """Private texts that share no syllable, so that even a part of one is recognised in a log."""

    def __init__(self, attempt: Attempt) -> None:
        self.syllables = attempt.random.sample(HALVES, len(HALVES))
        self.trace_id = f"a{attempt.random.getrandbits(28):07x}"

    def new(self) -> str:
        return self.syllables.pop() + self.syllables.pop()

    @staticmethod
    def leaks(secret: str, log: KeptLog) -> bool:
        return secret[:4] in str(log) or secret[4:] in str(log)


def check_fix_leaky_log(attempt: Attempt) -> None:
    secrets, ran = Secrets(attempt), []
    argument, result, invented, known = (secrets.new() for _text in range(4))
    repeats = attempt.random.randint(5, 40)

    def look_up(word: str) -> str:
        ran.append(word)
        return result * repeats

    def explode(word: str) -> str:
        raise ValueError(result)

    tools = {"look_up": look_up, "explode": explode, known: look_up}
    leaks = {
        invented: _("A made-up name is text from the model: log `unknown_tool`."),
        argument: _("The arguments are in the log."),
        result: _("The result is in the log: record only its length."),
    }
    orders: list[tuple[str, Any]] = [(name, {"word": argument}) for name in (*tools, invented)]
    orders += [("look_up", f'{{"word": "{argument}'), ("look_up", {argument: 1})]
    for name, arguments in orders:
        log, trace_id = KeptLog(), secrets.trace_id
        (call,) = call_tools([], [(name, arguments)])["tool_calls"]
        message = dispatch(call, tools)
        ran.clear()
        outcome = attempt.call("logged_dispatch", log, trace_id, call, tools)
        outcome.expect(message, _("Return the message that `dispatch` gives."))
        if len(ran) > 1:
            outcome.fail(_("The tool ran more than once for one call."), "1", str(len(ran)))
        step, size = name if name in tools else "unknown_tool", str(len(message["content"]))
        expected = f"{trace_id} {step} completed size={size}"
        for secret, advice in leaks.items():
            if secrets.leaks(secret, log):
                outcome.fail(advice, expected, str(log))
        words = re.findall(r"\d+|\w+", str(log))
        if step not in words or size not in words:
            advice = _("Log the tool's name and the length of its result.")
            outcome.fail(advice, expected, str(log))
        _has_trace_id(outcome, log, trace_id, expected)


def check_watch_model(attempt: Attempt) -> None:
    attempt.without_our("logged")

    class QuotaError(Exception):
        """No list of usual errors has this one."""

    for kind in None, TimeoutError, RuntimeError, ValueError, QuotaError, None:
        _watches(attempt, kind)
    _watches(attempt, None, calls_a_tool=True)


def _watches(attempt: Attempt, kind: type[Exception] | None, calls_a_tool: bool = False) -> None:
    log, before, secrets = KeptLog(), [], Secrets(attempt)
    trace_id, rules, question, answer = secrets.trace_id, *(secrets.new() for _text in range(3))
    error = kind(answer) if kind else None
    reply = call_tools([], [("t", {"word": answer})]) if calls_a_tool else say(answer)

    def play(messages: list[dict]) -> dict:
        before.extend(log.lines)
        if error:
            raise error
        return reply

    model, schemas = StrictModel([play]), describe_tools({"t": get_time})
    messages = [{"role": "system", "content": rules}, {"role": "user", "content": question}]
    given = f"ask_logged(log, {trace_id!r}, model, …); model → {kind.__name__ if kind else reply}"
    action = partial(attempt.function("ask_logged"), log, trace_id, model)
    outcome = attempt.run(given, lambda: action(deepcopy(messages), deepcopy(schemas)))
    if kind and outcome.error is not error:
        advice = _("A log must not swallow or replace the error: `raise` it again.")
        outcome.fail(outcome.crash if outcome.slipped else advice, f"{kind.__name__}: {answer}")
    if not kind:
        outcome.expect(reply, _("Return the model's reply, as it is."))
    if (model.received, model.offered) != ([messages], [schemas]):
        advice = _("Pass on the messages and the schemas, as they are.")
        outcome.fail(advice, "model(messages, schemas)")

    last = f"INFO {trace_id} model completed"
    ending = "^(?!.*failed).*completed"
    if kind:
        last = f"ERROR {trace_id} model failed {kind.__name__}"
        ending = f"^ERROR(?!.*completed)(?=.*failed).*{kind.__name__}"
    expected = f"INFO {trace_id} model started\n{last}"
    if any(secrets.leaks(secret, log) for secret in (rules, question, answer)):
        advice = _("Private text is in the log: keep out the messages, and an error's message too.")
        outcome.fail(advice, expected, str(log))
    if len(before) != 1 or "started" not in before[0]:
        outcome.fail(_("Log one line with `started` before the call."), expected, str(log))
    if len(log.lines) != 2 or not re.search(ending, log.lines[1]):
        outcome.fail(_("After the call, log one line that says how it ended."), expected, str(log))
    _has_trace_id(outcome, log, trace_id, expected)


def _has_trace_id(outcome: Outcome, log: KeptLog, trace_id: str, expected: str) -> None:
    if not all(trace_id in line for line in log.lines):
        outcome.fail(_("Put the trace id in every line."), expected, str(log))
