"""Checks for 08-memory."""

import re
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
    user, key = attempt.words(2)
    for fact in ("camille", "employer"), (user, key), (f" {user.title()}", "Été *"), ("s_m", "c%"):
        _forgets(attempt, *fact)
    as_sql = _("This text was read as SQL: pass values through `?`.")
    for fact in ("o'neil", "city"), ("sam", "x' OR '1'='1"), ("sam", 'a"b'), ('a"b', "city"):
        _forgets(attempt, *fact, as_sql)


def _forgets(attempt: Attempt, user: str, key: str, if_sql_fails: str = "") -> None:
    others = [(user, "name"), ("ana", key), (key, user), (user + key[0], key[1:])]
    for alike in str.swapcase, "{}s".format, "a{}".format, lambda text: text[:-1]:
        others += [(alike(user), key), (user, alike(key))]
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE facts (user TEXT, key TEXT, value TEXT)")
        db.executemany("INSERT INTO facts VALUES (?, ?, '…')", [*others, (user, key)])
        action = partial(attempt.function("forget"), db, user, key)
        outcome = attempt.run(f"forget(db, {user!r}, {key!r})", action)
        left = db.execute("SELECT user, key FROM facts").fetchall()
    erased = [fact for fact in [(user, key), *others] if fact not in left]
    expected, actual = (_("erased: {facts}", facts=each) for each in ([(user, key)], erased))
    if if_sql_fails and isinstance(outcome.error, sqlite3.OperationalError):
        outcome.fail(if_sql_fails, expected)
    outcome.ran(expected)
    if erased == [(key, user)]:
        outcome.fail(
            _("The user and the key are swapped: follow the order of the `?`."), expected, actual
        )
    if (user, key) in left:
        outcome.fail(_("The fact is still there."), expected, actual)
    if len(erased) > 1:
        advice = _("Other facts were erased too: the user and the key must both match exactly.")
        outcome.fail(advice, expected, actual)


def check_fix_summary(attempt: Attempt) -> None:
    long = " ".join(attempt.words(150))
    histories = [exchange(attempt, calls) for calls in (0, 1, 3, 1)]
    histories[2] += [*exchange(attempt, 0), *exchange(attempt, 2)]
    histories[3][1]["content"] = _("Let me look.")
    histories[3][2]["content"] = long
    summaries = [_("My name is Camille."), attempt.word(), " ".join(attempt.words(150)), ""]
    earlier: list[str] = []
    for summary, messages in zip(summaries, histories, strict=True):
        _summarizes(attempt, summary, messages, earlier)
        earlier.append(messages[0]["content"])


def _summarizes(attempt: Attempt, summary: str, messages: list[dict], earlier: list[str]) -> None:
    new_summary = " ".join(attempt.words(1 + 20 * len(earlier)))
    model, given, expected = StrictModel([new_summary]), deepcopy(messages), repr(new_summary)
    texts = [message["content"] for message in messages if message["content"]]
    outcome = attempt.call("update_summary", model, summary, given)
    no_text = _("A message that calls a tool may have no text: its `content` is then `None`.")
    if len(texts) < len(messages) and outcome.slipped and "NoneType" in outcome.actual:
        outcome.fail(no_text, expected)
    result = outcome.returned(expected)
    if not model.received:
        outcome.fail(_("Have `model` write the summary."), expected)
    sent = "\n".join(map(text_of, model.received[0]))
    if summary not in sent:
        advice = _("The model never saw the whole of the previous summary, so part of it is lost.")
        outcome.fail(advice, summary, repr(sent))
    if not re.search(".*".join(map(re.escape, texts)), sent, re.DOTALL):
        advice = _("Send the text of every message that is leaving, in order.")
        outcome.fail(advice, repr(texts), repr(sent))
    if len(texts) < len(messages) and re.search(r"\bNone\b", sent):
        outcome.fail(no_text, repr(texts), repr(sent))
    if any(text in sent for text in earlier):
        advice = _("The model was sent an earlier run's messages: start a new list each time.")
        outcome.fail(advice, repr(texts), repr(sent))
    if given != messages:
        advice = _("You changed the list that you were given: build a new one.")
        outcome.fail(advice, repr(messages), repr(given))
    if result == say(new_summary):
        outcome.fail(_("Return the reply's `content`, not the whole message."), expected)
    if summary and summary in str(result):
        outcome.fail(_("Return the new summary alone, or it would grow for ever."), expected)
    outcome.expect(new_summary)


def check_write_window(attempt: Attempt) -> None:
    shapes = [[0, 0], [0, 1], [2, 0], [1, 0, 2], [1], [], [0] * 12]
    shapes.append([attempt.random.randint(0, 3) for _exchange in range(4)])
    talks = [[exchange(attempt, calls) for calls in shape] for shape in shapes]
    plain, unanswered = exchange(attempt, 0), exchange(attempt, 0)[:1]
    talks += [[plain, unanswered], [unanswered, unanswered, plain], [plain, unanswered, plain]]
    for opening in [{"role": "system", "content": _("Be brief.")}], []:
        for exchanges in talks:
            for count in range(1, len(exchanges) + 3):
                history, wanted = sum(exchanges, opening), sum(exchanges[-count:], opening)
                _keeps(attempt, history, count, wanted)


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
    system = [message for message in history if message["role"] == "system"]
    if system and (kept[:1] != system or system[0] in kept[1:]):
        advice = _("Keep the system prompt: once, and first.")
    elif broken_rule([{"role": "user", "content": ""}, *kept]):
        advice = _("This cut parts a result from its call: cut before a user message.")
    outcome.fail(advice, expected, _roles(kept))


def _roles(messages: list[dict]) -> str:
    return f"[{', '.join(message['role'] for message in messages)}]"
