"""Checks for 11-observability."""

import logging
import re
from functools import partial
from typing import Any

from petit_agent.grading.attempt import Attempt, Outcome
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
    cases = [{"a1": "completed", "b2": ""}, {"a1": "failed"}]
    for _case in range(3):
        cases.append(
            {id: attempt.random.choice(["completed", "failed", ""]) for id in attempt.words(4)}
        )
    for endings in cases:
        lines = []
        for event in "request started", "model started", "model completed ms=812":
            lines += [f"{id} {event}" for id in attempt.random.sample(list(endings), len(endings))]
        lines += [f"{id} request {ending} ms=905" for id, ending in endings.items() if ending]
        wanted = {id for id, ending in endings.items() if not ending}
        outcome = attempt.call("unfinished", lines)
        found = set(outcome.returned(repr(wanted)))
        if wanted - found:
            advice = _("A request is missing. Only the `request` step tells whether it ended.")
            outcome.fail(advice, repr(wanted))
        if found - wanted:
            advice = _("Leave out the requests that ended: a failure is an end too.")
            outcome.fail(advice, repr(wanted))


def check_fix_leaky_log(attempt: Attempt) -> None:
    argument, secret, invented = attempt.words(3)
    repeats = attempt.random.randint(2, 6)

    def look_up(word: str) -> str:
        return secret * repeats

    def explode(word: str) -> str:
        raise ValueError(secret)

    tools = {"look_up": look_up, "explode": explode}
    leaks = {
        argument: _("The arguments are in the log."),
        secret: _("The result is in the log: record only its length."),
        invented: _("A made-up name is text from the model: log `unknown_tool`."),
    }
    orders: list[tuple[str, Any]] = [(name, {"word": argument}) for name in (*tools, invented)]
    for name, arguments in [*orders, ("look_up", f'{{"word": "{argument}')]:
        log, trace_id = KeptLog(), attempt.word()
        (call,) = call_tools([], [(name, arguments)])["tool_calls"]
        message = dispatch(call, tools)
        outcome = attempt.call("logged_dispatch", log, trace_id, call, tools)
        outcome.expect(message, _("Return the message that `dispatch` gives."))
        step, size = name if name in tools else "unknown_tool", str(len(message["content"]))
        expected = f"{trace_id} {step} completed size={size}"
        for text, advice in leaks.items():
            if text in str(log):
                outcome.fail(advice, expected, str(log))
        if step not in str(log) or size not in re.findall(r"\d+", str(log)):
            advice = _("Log the tool's name and the length of its result.")
            outcome.fail(advice, expected, str(log))
        _has_trace_id(outcome, log, trace_id, expected)


def check_watch_model(attempt: Attempt) -> None:
    for kind in None, TimeoutError, attempt.random.choice([ConnectionError, RuntimeError]), None:
        _watches(attempt, kind)


def _watches(attempt: Attempt, kind: type[Exception] | None) -> None:
    log, before = KeptLog(), []
    trace_id, question, answer = attempt.words(3)

    def reply(messages: list[dict]) -> str:
        before.extend(log.lines)
        if kind:
            raise kind(answer)
        return answer

    model = StrictModel([reply])
    messages, schemas = [{"role": "user", "content": question}], describe_tools({"t": get_time})
    given = f"ask_logged(log, {trace_id!r}, model, …); model → {kind.__name__ if kind else answer}"
    action = partial(attempt.function("ask_logged"), log, trace_id, model, messages, schemas)
    outcome = attempt.run(given, action)
    if kind and not outcome.error:
        advice = _("A log must not swallow the error: `raise` it again.")
        outcome.fail(advice, kind.__name__)
    if kind and not isinstance(outcome.error, kind):
        outcome.fail(outcome.crash, kind.__name__)
    if not kind:
        outcome.expect(say(answer), _("Return the model's reply, as it is."))
    if (model.received, model.offered) != ([messages], [schemas]):
        outcome.fail(
            _("Pass on the messages and the schemas, as they are."), "model(messages, schemas)"
        )

    ending = ["ERROR", "failed", kind.__name__] if kind else ["completed"]
    last = (
        f"ERROR {trace_id} model failed {kind.__name__}"
        if kind
        else f"INFO {trace_id} model completed"
    )
    expected = f"INFO {trace_id} model started\n{last}"
    if question in str(log) or answer in str(log):
        advice = _("Private text is in the log: keep out the messages, and an error's message too.")
        outcome.fail(advice, expected, str(log))
    if len(before) != 1 or "started" not in before[0]:
        outcome.fail(_("Log one line with `started` before the call."), expected, str(log))
    if len(log.lines) != 2 or not all(word in log.lines[1] for word in ending):
        outcome.fail(_("After the call, log one line that says how it ended."), expected, str(log))
    _has_trace_id(outcome, log, trace_id, expected)


def _has_trace_id(outcome: Outcome, log: KeptLog, trace_id: str, expected: str) -> None:
    if not all(trace_id in line for line in log.lines):
        outcome.fail(_("Put the trace id in every line."), expected, str(log))
