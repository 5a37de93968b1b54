"""Checks for 13-sdks. The learner's code drives a real SDK, connected to a scripted model."""

import json
from collections.abc import Callable

from petit_agent.grading.attempt import Attempt, Outcome
from petit_agent.grading.models import StrictModel
from petit_agent.grading.verdict import Mistake
from petit_agent.language import _
from petit_agent.messages import call_tools, text_of
from petit_agent.providers.sdk import connection


def expect_answer(outcome: Outcome, model: StrictModel, goal: str, answer: str) -> None:
    if rejection := getattr(outcome.error, "body", None):
        reason = rejection.get("error", rejection)["message"]
        outcome.fail(_("The API rejected a request. {reason}", reason=reason), repr(answer))
    outcome.returned(repr(answer))
    if not model.received or goal not in map(text_of, model.received[-1]):
        outcome.fail(_("The model that your function was given never received the question."), goal)
    outcome.expect(answer, _("Return the text of the model's last reply."))


def results_in(model: StrictModel) -> list[str]:
    return [text_of(message) for message in model.received[-1] if message["role"] == "tool"]


class Scene:
    """A client, a tool whose results cannot be guessed, and the requests as they were sent."""

    def __init__(self, attempt: Attempt, sdk: Callable, name: str) -> None:
        self.attempt, self.sdk, self.name = attempt, sdk, name
        self.requests: list[dict] = []
        self.results: list[str] = []

    def look_up(self, word: str) -> str:
        self.results.append(self.attempt.word())
        if not word:
            raise ValueError(self.results[-1])
        return self.results[-1]

    def order(self) -> tuple[str, dict]:
        return "look_up", {"word": self.attempt.word()}

    def run(self, model: StrictModel, goal: str, *tools: dict) -> Outcome:
        self.results.clear()
        options = connection(model)
        hooks = options["http_client"].event_hooks["request"]
        hooks.append(lambda request: self.requests.append(json.loads(request.content)))
        function, client = self.attempt.function(self.name), self.sdk(**options)
        given = f"{self.name}(client, {goal!r}{', tools' * len(tools)})"
        return self.attempt.run(given, lambda: function(client, goal, *tools))

    def play(self, script: list) -> tuple[Outcome, StrictModel]:
        goal, answer = _("Look up {word}.", word=self.attempt.word()), self.attempt.word()
        model = StrictModel([*script, answer])
        outcome = self.run(model, goal, {"look_up": self.look_up})
        if isinstance(outcome.error, ValueError) and str(outcome.error) in self.results:
            advice = _("A tool's exception stopped your whole loop: send it back as a result.")
            outcome.fail(advice, repr(answer))
        expect_answer(outcome, model, goal, answer)
        sent = results_in(model)
        if len(sent) != len(self.results) or not all(map(str.__contains__, sent, self.results)):
            advice = _("Each call must run once, and its result or error must reach the model.")
            outcome.fail(advice, ", ".join(self.results), ", ".join(sent))
        return outcome, model

    def play_usual_runs(self) -> None:
        dice = self.attempt.random
        for sizes in [1], [], [2], [dice.randint(1, 3) for _turn in range(dice.randint(2, 4))]:
            self.play([[self.order() for _call in range(size)] for size in sizes])

        remark = self.attempt.word()
        talk = [lambda messages: call_tools(messages, [self.order()]) | {"content": remark}]
        outcome, model = self.play(talk)
        if remark not in map(text_of, model.received[-1]):
            advice = _("Send back the whole of the model's reply, not only its calls.")
            outcome.fail(advice, remark, _("the calls alone"))


def check_openai_loop(attempt: Attempt) -> None:
    from openai import OpenAI

    Scene(attempt, OpenAI, "ask_gpt").play_usual_runs()


def check_anthropic_loop(attempt: Attempt) -> None:
    from anthropic import Anthropic

    scene = Scene(attempt, Anthropic, "ask_claude")
    scene.play_usual_runs()
    for fails in [True], attempt.random.sample([True, False, False], 3):
        orders = [("look_up", {"word": ""}) if fail else scene.order() for fail in fails]
        outcome, _model = scene.play([orders])
        contents = [turn["content"] for turn in scene.requests[-1]["messages"]]
        blocks = [block for content in contents if isinstance(content, list) for block in content]
        flags = [bool(block.get("is_error")) for block in blocks if block["type"] == "tool_result"]
        if flags != fails:
            advice = _("Set `is_error` on the result of a call that failed, and on no other.")
            outcome.fail(advice, f"is_error: {fails}", f"is_error: {flags}")


def check_write_runner(attempt: Attempt) -> None:
    from anthropic import Anthropic

    scene = Scene(attempt, Anthropic, "ask_runner")
    for count in 3, attempt.random.randint(4, 12):
        text, answer = " ".join(attempt.words(count)), attempt.word()
        goal = _("How many words are in: {text}", text=text)
        model = StrictModel([("count_words", {"text": text}), answer])
        outcome = scene.run(model, goal)
        if "type function is not JSON serializable" in str(outcome.error):
            raise Mistake(_("The runner needs a tool, not a plain function: add `@beta_tool`."))
        expect_answer(outcome, model, goal, answer)
        if results_in(model) != [str(count)]:
            advice = _("The runner must have `count_words`, which returns the count as text.")
            outcome.fail(advice, str(count), ", ".join(results_in(model)))
        if not all(schema["function"]["description"] for schema in model.offered[0]):
            advice = _("The model cannot tell what the tool is for: give it a docstring.")
            outcome.fail(advice, _("a description"), "''")

    stubborn = StrictModel([("count_words", {"text": text})], repeat=True)
    outcome = scene.run(stubborn, goal)
    if outcome.error:
        outcome.fail(_("At the limit, the last message is a tool call: it has no text to read."))
    if len(stubborn.received) > 5:
        outcome.fail(_("Call the model five times at most."), "5", str(len(stubborn.received)))
