"""Checks for 08-memory."""

import sqlite3
from contextlib import closing
from copy import deepcopy
from functools import partial

from petit_agent.grading.attempt import Attempt
from petit_agent.grading.models import StrictModel
from petit_agent.language import _
from petit_agent.messages import call_tools, say, text_of
from petit_agent.messages.rules import broken_rule


def exchange(attempt: Attempt, calls: int) -> list[dict]:
    """A question, that many parallel tool calls with their results, and an answer."""
    messages = [{"role": "user", "content": attempt.word()}]
    if calls:
        request = call_tools([], [("get_time", {})] * calls)
        messages.append(request)
        for call in request["tool_calls"]:
            call["id"] = attempt.word()
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": attempt.word()})
    return [*messages, say(attempt.word())]


def check_forget_fact(attempt: Attempt) -> None:
    forget = attempt.function("forget")
    cases = [("camille", "employer"), (attempt.word(), attempt.word())]
    for user, key in [*cases, ("o'neil", "city"), ("sam", "x' OR '1'='1"), ("sam", 'a"b%')]:
        others = [(user, "name"), ("ana", key), ("ana", "name")]
        with closing(sqlite3.connect(":memory:")) as db:
            db.execute("CREATE TABLE facts (user TEXT, key TEXT, value TEXT)")
            db.executemany("INSERT INTO facts VALUES (?, ?, '…')", [(user, key), *others])
            outcome = attempt.run(f"forget(db, {user!r}, {key!r})", partial(forget, db, user, key))
            left = db.execute("SELECT user, key FROM facts").fetchall()
        if left == others and not outcome.error:
            continue
        if (user, key) not in cases:
            advice = _("This text was read as SQL: pass values through `?`.")
        elif outcome.error:
            advice = outcome.crash
        elif (user, key) in left:
            advice = _("The fact is still there: are the values in the order of the `?`?")
        else:
            advice = _("Other facts were erased too: match both the user and the key.")
        outcome.fail(advice, repr(others), "" if outcome.error else repr(left))


def check_fix_summary(attempt: Attempt) -> None:
    summary = _("My name is Camille.")
    for calls in 0, 1, attempt.random.randint(2, 3):
        messages, new_summary = exchange(attempt, calls), attempt.word()
        model = StrictModel([new_summary])
        outcome = attempt.call("update_summary", model, summary, deepcopy(messages))
        if calls and isinstance(outcome.error, TypeError):
            advice = _("A message that calls a tool has no text: its `content` is `None`.")
            outcome.fail(advice, repr(new_summary))
        result = outcome.returned(repr(new_summary))
        sent = "\n".join(text_of(message) for request in model.received for message in request)
        if not model.received:
            outcome.fail(_("Have `model` write the summary."), repr(new_summary))
        if summary not in sent:
            advice = _("The model never saw the previous summary, so what it held is lost.")
            outcome.fail(advice, summary, repr(sent), turn=0)
        for text in map(text_of, messages):
            if text not in sent:
                outcome.fail(
                    _("Send the text of every message that is leaving."), text, repr(sent), turn=0
                )
        if summary in str(result):
            advice = _("Return the new summary alone, or it would grow for ever.")
            outcome.fail(advice, repr(new_summary))
        outcome.expect(new_summary, _("Return the reply's `content`, not the whole message."))
        summary = new_summary


def check_write_window(attempt: Attempt) -> None:
    system = [{"role": "system", "content": _("Be brief.")}]
    cases = [(system, [0, 0], 1), (system, [0, 1], 1), (system, [2, 0], 3), ([], [1, 0, 2], 2)]
    cases.append((system, [], 1))
    for _case in range(4):
        sizes = [attempt.random.randint(0, 3) for _exchange in range(5)]
        cases.append((system, sizes, attempt.random.randint(1, 5)))
    for opening, sizes, count in cases:
        exchanges = [exchange(attempt, calls) for calls in sizes]
        history = sum(exchanges, [*opening])
        _keeps(attempt, history, count, sum(exchanges[-count:], [*opening]))


def _keeps(attempt: Attempt, history: list[dict], count: int, wanted: list[dict]) -> None:
    given, expected = deepcopy(history), _roles(wanted)
    action = partial(attempt.function("last_exchanges"), given, count)
    outcome = attempt.run(f"last_exchanges({_roles(history)}, {count})", action)
    kept = outcome.returned(expected)
    if not isinstance(kept, list) or not all(message in history for message in kept):
        outcome.fail(_("Return one flat list of messages."), expected)
    if given != history:
        advice = _("You changed the list that you were given: build a new one.")
        outcome.fail(advice, _roles(history), _roles(given))
    if kept == wanted:
        return
    advice = _("Keep the last `count` exchanges, whole and in order.")
    if history[0]["role"] == "system" and (kept[:1] != history[:1] or history[0] in kept[1:]):
        advice = _("Keep the system prompt: once, and first.")
    elif broken_rule([{"role": "user", "content": ""}, *kept]):
        advice = _("This cut parts a result from its call: cut before a user message.")
    outcome.fail(advice, expected, _roles(kept))


def _roles(messages: list[dict]) -> str:
    return f"[{', '.join(message['role'] for message in messages)}]"
