"""Checks for 14-agno. The learner's code drives the real Agno, connected to a scripted model."""

from contextlib import closing
from typing import Any

from petit_agent.course.checks.sdks import (
    INSTRUCTIONS,
    expect_a_fresh_start,
    expect_answer,
    results_in,
)
from petit_agent.grading.attempt import Attempt, Outcome
from petit_agent.grading.models import StrictModel
from petit_agent.language import _
from petit_agent.messages import text_of
from petit_agent.providers.sdk import agno_settings


def run(attempt: Attempt, name: str, model: StrictModel, *arguments: Any) -> Outcome:
    from agno.models.openai import OpenAIResponses

    function, wrapped = attempt.function(name), OpenAIResponses(**agno_settings(model))
    shown = ", ".join(repr(each) if isinstance(each, str) else "db" for each in arguments)
    return attempt.run(f"{name}(model, {shown})", lambda: function(wrapped, *arguments))


def check_agno_agent(attempt: Attempt) -> None:
    for path in "secret.txt", f"{attempt.word()}.txt":
        content, answer = attempt.words(2)
        number = attempt.random.randint(11, 999)
        (attempt.workspace / path).write_text(content, encoding="utf-8")
        goal = _("Read {path}, then calculate {number}*2.", path=path, number=number)
        orders = [("read_file", {"path": path}), ("calculate", {"expression": f"{number}*2"})]

        # A first run with no call shows what is offered, without Agno logging an unknown tool.
        model = StrictModel([answer])
        outcome = run(attempt, "ask_agno", model, goal)
        expect_answer(outcome, model, goal, answer)
        expect_a_fresh_start(outcome, model, goal)
        offered = [schema["function"]["name"] for schema in model.offered[0]]
        if not {"read_file", "calculate"} <= set(offered):
            advice = _("Your agent must offer both tools to the model.")
            outcome.fail(advice, "['read_file', 'calculate']", str(offered))
        if model.received[0][0]["role"] != "system":
            advice = _("The model received no system prompt: give your agent `instructions`.")
            outcome.fail(advice, "system → user", "user")

        model = StrictModel([*orders, answer])
        outcome = run(attempt, "ask_agno", model, goal)
        expect_answer(outcome, model, goal, answer)
        if results_in(model) != (expected := [content, str(number * 2)]):
            advice = _("Each call must run once, and its result or error must reach the model.")
            outcome.fail(advice, str(expected), str(results_in(model)))


def check_agno_sessions(attempt: Attempt) -> None:
    from agno.db.sqlite import SqliteDb

    namesakes = ["ada", "ada.roy", "ada", "ada roy", "ada.roy", "ada", "ada"]
    for customers in namesakes, [attempt.word(), "ada"]:
        with closing(SqliteDb(db_url="sqlite://")) as db:
            _serves(attempt, db, customers)


def _serves(attempt: Attempt, db: Any, customers: list[str]) -> None:
    """The database starts empty, so every customer does."""
    histories: dict[str, list[str]] = {customer: [] for customer in customers}
    for customer in customers:
        text, answer = _("My order number is {word}.", word=attempt.word()), attempt.word()
        model = StrictModel([answer])
        outcome = run(attempt, "chat", model, db, customer, text)
        expect_answer(outcome, model, text, answer)
        history = histories[customer]
        history.append(text)
        seen = [text_of(each) for each in model.received[-1] if each["role"] not in INSTRUCTIONS]
        if seen != history:
            advice = _("Send the model the history that `db` holds for this customer, once.")
            if any(set(seen) & set(histories[other]) for other in histories if other != customer):
                advice = _("The model was sent another customer's message.")
            elif set(history) - set(seen):
                advice = _("The model was not sent this customer's earlier message.")
            outcome.fail(advice, str(history), str(seen))
        history.append(answer)
