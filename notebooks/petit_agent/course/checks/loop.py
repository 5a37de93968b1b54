"""Checks for 04-loop."""

from collections.abc import Callable
from typing import Any

from petit_agent.grading.attempt import Attempt, Outcome
from petit_agent.grading.models import StrictModel
from petit_agent.language import _
from petit_agent.messages import call_tools, cut_short, text_of


class Scene:
    """A tool whose results cannot be guessed, and a way to run the learner's loop with it."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.results: list[str] = []

        def look_up(word: str) -> str:
            self.results.append(attempt.word())
            return self.results[-1]

        self.tools = {"look_up": look_up}

    def order(self) -> tuple[str, dict]:
        return "look_up", {"word": self.attempt.word()}

    def run(self, model: StrictModel, **options: Any) -> Outcome:
        self.results.clear()
        goal = _("Look up the words on list {name}.", name=self.attempt.word())
        outcome = self.attempt.call("my_agent", goal, model, self.tools, **options)
        if outcome.error:
            outcome.fail(outcome.crash)
        if not model.received:
            outcome.fail(_("Your loop never called the `model` that it was given."))
        if goal not in map(text_of, model.received[-1]):
            outcome.fail(_("Send `goal` to the model, as a user message."), goal)
        if not all(model.offered):
            outcome.fail(_("Send the schemas at every turn, or the model knows of no tool."))
        return outcome

    def expect_answer(self, script: list, runs: int, advice: str = "") -> None:
        answer = self.attempt.word()
        model = StrictModel([*script, answer])
        outcome = self.run(model)
        if isinstance(outcome.value, dict):
            outcome.fail(_("Return the reply's `content`, not the whole message."), repr(answer))
        if len(model.received) <= len(script):
            outcome.fail(advice or _("Your loop stopped before the model answered."), repr(answer))
        outcome.expect(answer, _("Return the model's last reply."))
        if len(self.results) != runs:
            outcome.fail(_("Run each tool call exactly once."), str(runs), str(len(self.results)))
        if not set(self.results) <= set(map(text_of, model.received[-1])):
            advice = _("The model must receive every result so far, at every turn.")
            outcome.fail(advice, ", ".join(self.results))


def check_fix_loop(attempt: Attempt) -> None:
    attempt.without_our("run_agent")
    scene = Scene(attempt)
    scene.expect_answer([scene.order()], runs=1)
    scene.expect_answer([], runs=0)
    scene.expect_answer([[scene.order(), scene.order()]], runs=2)
    for _case in range(3):
        sizes = [attempt.random.randint(1, 3) for _turn in range(attempt.random.randint(2, 4))]
        scene.expect_answer([[scene.order() for _call in range(n)] for n in sizes], sum(sizes))


def check_write_loop(attempt: Attempt) -> None:
    check_fix_loop(attempt)
    scene = Scene(attempt)
    scene.expect_answer(
        [_with(scene.order(), content=_("Let me look."))],
        runs=1,
        advice=_("Text can come with a tool call: go on as long as there are `tool_calls`."),
    )
    bad_calls = [(attempt.word(), {}), ("look_up", '{"word": '), ("look_up", {"nope": 1})]
    scene.expect_answer([*bad_calls, scene.order()], runs=1)

    limit = attempt.random.randint(2, 6)
    stubborn = StrictModel([scene.order()], repeat=True)
    outcome = scene.run(stubborn, max_steps=limit)
    if len(stubborn.received) != limit:
        advice = _("With no answer in sight, call the model exactly `max_steps` times.")
        outcome.fail(advice, str(limit), str(len(stubborn.received)))
    if outcome.value is not None:
        outcome.fail(_("At the step limit there is no answer: return `None`."), "None")

    for cut in cut_short(_("The answer is")), _with(scene.order(), finish_reason="length"):
        outcome = scene.run(StrictModel([cut, attempt.word()]))
        if outcome.value is not None or scene.results:
            advice = _("This reply was cut off: run none of its calls, and return `None`.")
            outcome.fail(advice, "None", turn=0)


def _with(order: tuple[str, dict], **fields: str) -> Callable[[list[dict]], dict]:
    return lambda messages: {**call_tools(messages, [order]), **fields}
