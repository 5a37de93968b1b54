"""Checks for 16-structured-output."""

import json
from functools import partial
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from petit_agent.grading.attempt import Attempt
from petit_agent.grading.models import StrictModel
from petit_agent.language import _
from petit_agent.messages import text_of


class Order(BaseModel):
    quantity: int = Field(gt=0)


def check_visit_shape(attempt: Attempt) -> None:
    usual = {"town": "Lyon", "hours": 2, "floor": 3}
    good: list[dict] = [{}, {"floor": None}, {"floor": 0}, {"floor": -1}, {"floor": 40}]
    good += [{"hours": hours, "town": attempt.word()} for hours in range(1, 9)]
    for change in good:
        fields = usual | change
        outcome = attempt.call("read_visit", json.dumps(fields))
        expected = "Visit({})".format(", ".join(f"{k}={v!r}" for k, v in fields.items()))
        if isinstance(outcome.error, ValidationError):
            outcome.fail(_("This JSON follows the rules, and was refused."), expected)
        visit = outcome.returned(expected)
        if {name: getattr(visit, name, ...) for name in fields} != fields:
            outcome.fail(_("Return a `Visit` that holds the three fields."), expected)
    bad: dict[str, list] = {
        "hours": [0, 9, -1, 100, 2.5, attempt.word(), None, ...],
        "town": [12, None, ...],
        "floor": [attempt.word(), 1.5],
    }
    for name, values in bad.items():
        for value in values:
            sent = {key: kept for key, kept in (usual | {name: value}).items() if kept is not ...}
            outcome = attempt.call("read_visit", json.dumps(sent))
            if not isinstance(outcome.error, ValidationError):
                outcome.ran("ValidationError")
                advice = _("This JSON breaks the rule for `{name}`, and was accepted.", name=name)
                outcome.fail(advice, "ValidationError")


def check_fix_feedback(attempt: Attempt) -> None:
    ask_valid = attempt.function("ask_valid")
    faults = ['{"quantity": 0}', '{"qty": 2}', "2, I think", '{"quantity": 1.5}', "[]"]
    for wrong, max_tries in (0, 3), (1, 3), (2, 3), (0, 1), (4, 5), (3, 3), (1, 1), (2, 2), (5, 5):
        request, order = attempt.word(), Order(quantity=attempt.random.randint(4, 999))
        replies = [*faults[:wrong], order.model_dump_json()]
        model = StrictModel(replies, repeat=True)
        given = f"ask_valid({request!r}, Order, model, {max_tries}); model → {replies}"
        outcome = attempt.run(given, partial(ask_valid, request, Order, model, max_tries))
        expected = repr(order) if wrong < max_tries else "ValueError"
        if not isinstance(outcome.error, ValueError):
            outcome.ran(expected)
        calls = min(wrong + 1, max_tries)
        for turn, messages in enumerate(model.received[:calls]):
            talk = [(item["role"], text_of(item)) for item in messages if item["role"] != "system"]
            if problem := _feedback_problem(talk, request, replies[:turn]):
                outcome.fail(*problem, actual=repr(talk), turn=turn)
        if len(model.received) != calls:
            advice = _("Call the model until a reply fits, and `max_tries` times at most.")
            outcome.fail(advice, _calls(calls), _calls(len(model.received)))
        if wrong < max_tries:
            outcome.expect(order, _("Return the object that validation gives."))
        elif not outcome.error:
            outcome.fail(_("When the tries run out, raise a `ValueError`."), expected)


def _feedback_problem(talk: list, request: str, bad: list[str]) -> tuple[str, str] | None:
    if not talk or talk[0][0] != "user" or request not in talk[0][1]:
        return _("Every call starts with the request, in a `user` message."), request
    if [text for role, text in talk if role == "assistant"] != bad:
        return _("The model must get its bad reply back, each time, to mend it."), repr(bad)
    try:
        if bad:
            Order.model_validate_json(bad[-1])
    except ValidationError as error:
        complaint = error.errors()[0]["msg"]
        if talk[-1][0] != "user" or complaint not in talk[-1][1]:
            return _("End with a `user` message that holds the latest error."), complaint
    return None


def _calls(count: int) -> str:
    return _("calls to the model: {count}", count=count)


def check_find_made_up(attempt: Attempt) -> None:
    cases: list[tuple[dict[str, Any], str]] = [
        ({"name": "Sam", "town": "Lyon"}, "Sam, Brest"),
        ({"name": "SAM", "town": "Lyon", "phone": None}, "Sam."),
        ({"name": "sam", "town": "Orléans"}, "SAM (ORLÉANS)"),
        ({"phone": None, "name": "Ana", "town": "Lyon"}, "name, town, phone"),
        ({"name": "Ana Silva", "phone": "+33 6 39 98"}, "Ana Silva: +33 6 39 98."),
        ({"name": "Ana Silva", "street": "A.B", "town": "Lyon"}, "Ana Costa, Silva, A-B, Lyon"),
        ({"name": "Paris", "town": "Paris"}, ""),
        ({}, "Sam"),
    ]
    for _case in range(5):
        words = list(attempt.words(6))
        values = attempt.random.sample([*words, None, None], 5)
        cases.append(
            (dict(zip(attempt.words(5), values, strict=True)), ", ".join(words[:3]).title())
        )
    for fields, email in cases:
        wanted = [
            key for key, value in fields.items() if (value or "").lower() not in email.lower()
        ]
        outcome = attempt.call_twice("made_up", fields, email)
        keys = outcome.returned(repr(wanted))
        if not isinstance(keys, list) or sorted(map(repr, keys)) != sorted(map(repr, wanted)):
            advice = _(
                "Return the list of keys whose text is not in the e-mail, whatever its case."
            )
            outcome.fail(advice, repr(wanted))
