"""Checks for 04-loop."""

from collections.abc import Callable
from typing import Any

from petit_agent.grading.attempt import Attempt, Outcome
from petit_agent.grading.models import StrictModel
from petit_agent.language import _
from petit_agent.messages import call_tools, cut_short, say, text_of
from petit_agent.taught.schemas import describe_tools


class Scene:
    """A tool whose results cannot be guessed, and a way to run the learner's loop with it."""

    def __init__(self, attempt: Attempt) -> None:
        attempt.without_our("run_agent")
        self.attempt = attempt
        self.results: list[str] = []
        self.earlier: list[str] = []  # the goals and results of the runs before this one

    def look_up(self, word: str) -> str:
        self.results.append(self.attempt.word())
        return self.results[-1]

    def order(self) -> tuple[str, dict]:
        return "look_up", {"word": self.attempt.word()}

    def run(self, model: StrictModel, **options: Any) -> Outcome:
        self.results.clear()
        goal = _("Look up the words on list {name}.", name=self.attempt.word())
        tools = {"look_up": self.look_up, self.attempt.word(): self.look_up}
        outcome = self.attempt.call("my_agent", goal, model, dict(tools), **options)
        outcome.ran()
        if not model.received:
            outcome.fail(_("Your loop never called the `model` that it was given."))
        for messages, schemas in zip(model.received, model.offered, strict=True):
            if old := [text for text in map(text_of, messages) if text in self.earlier]:
                advice = _(
                    "The model was sent an earlier run's messages: start a new list each time."
                )
                outcome.fail(advice, goal, old[0])
            asked = [text_of(message) for message in messages if message["role"] == "user"]
            if asked.count(goal) != 1:
                advice = _("The messages must hold `goal` once, as a user message.")
                outcome.fail(advice, repr([goal]), repr(asked))
            if schemas != describe_tools(tools):
                advice = _("Send the schemas of all the `tools`, at every turn.")
                outcome.fail(advice, repr(describe_tools(tools)), repr(schemas))
        self.earlier += [goal, *self.results]
        return outcome

    def expect_answer(
        self, script: list, runs: int, advice: str = "", last: dict | None = None, **options: Any
    ) -> None:
        last = last or say(self.attempt.word())
        model, answer = StrictModel([*script, last]), last["content"]
        outcome = self.run(model, **options)
        if len(model.received) <= len(script):
            outcome.fail(advice or _("Your loop stopped before the model answered."), repr(answer))
        if outcome.value == last:
            outcome.fail(_("Return the reply's `content`, not the whole message."), repr(answer))
        if outcome.value != answer:
            advice = _("The model answered, and your function did not return that answer.")
            outcome.fail(advice, repr(answer))
        if len(self.results) != runs:
            outcome.fail(_("Run each tool call exactly once."), str(runs), str(len(self.results)))
        # In agent.py the dispatcher is the learner's, which may write a text as JSON.
        if not set(self.results) <= {text_of(it).strip('"') for it in model.received[-1]}:
            advice = _("The model must receive every result so far, at every turn.")
            outcome.fail(advice, ", ".join(self.results))

    def play_usual_runs(self) -> None:
        dice = self.attempt.random
        for sizes in [1], [], [2], [1, 4, 1], [dice.randint(1, 3) for _turn in range(7)]:
            self.expect_answer([[self.order() for _call in range(n)] for n in sizes], sum(sizes))
        same = self.order()
        self.expect_answer([[same, same], same], runs=3)
        self.expect_answer(
            [_with(self.order(), content=_("Let me look."))],
            runs=1,
            advice=_("Text can come with a tool call: go on as long as there are `tool_calls`."),
        )
        bad_calls = [(self.attempt.word(), {}), ("look_up", '{"word": '), ("look_up", {"nope": 1})]
        self.expect_answer([*bad_calls, self.order()], runs=1)
        last = say(self.attempt.long_text()) | {"finish_reason": "stop"}
        self.expect_answer([_with(self.order(), finish_reason="tool_calls")], runs=1, last=last)
        self.expect_answer([], runs=0, last=say(self.attempt.word()) | {"tool_calls": []})
        for limit in 1, 3, 12:
            script = [self.order() for _turn in range(limit - 1)]
            self.expect_answer(script, runs=limit - 1, max_steps=limit)

    def reach_limit(self, limit: int) -> Outcome:
        stubborn = StrictModel([_with(self.order(), content=_("Let me look."))], repeat=True)
        outcome = self.run(stubborn, max_steps=limit)
        if len(stubborn.received) != limit:
            advice = _("With no answer in sight, call the model exactly `max_steps` times.")
            outcome.fail(advice, str(limit), str(len(stubborn.received)))
        return outcome


def check_fix_loop(attempt: Attempt) -> None:
    scene = Scene(attempt)
    scene.play_usual_runs()
    scene.reach_limit(attempt.random.randint(2, 6))


def check_write_loop(attempt: Attempt) -> None:
    scene = Scene(attempt)
    scene.play_usual_runs()
    for limit in attempt.random.randint(2, 6), 1:
        scene.reach_limit(limit).expect(
            None, _("At the step limit there is no answer: return `None`.")
        )
    for before in [], [scene.order()]:
        for cut in cut_short(_("The answer is")), _with(scene.order(), finish_reason="length"):
            outcome = scene.run(StrictModel([*before, cut, attempt.word()]))
            if outcome.value is not None or len(scene.results) != len(before):
                advice = _("This reply was cut off: run none of its calls, and return `None`.")
                outcome.fail(advice, "None", turn=len(before))


def _with(order: tuple[str, dict], **fields: str) -> Callable[[list[dict]], dict]:
    return lambda messages: {**call_tools(messages, [order]), **fields}
