"""Checks for 13-sdks. The learner's code drives a real SDK, connected to a scripted model."""

import json
import re
from collections.abc import Callable

import httpx2

from petit_agent.grading.attempt import Attempt, Outcome
from petit_agent.grading.models import StrictModel
from petit_agent.grading.verdict import Mistake
from petit_agent.language import _
from petit_agent.messages import call_tools, text_of
from petit_agent.providers.sdk import connection
from petit_agent.taught.schemas import describe

INSTRUCTIONS = ("system", "developer")
# Words for which the stand-in tool gives something other than text.
NUMBER = "number"
FAILURES = {"invalid": ValueError, "missing": KeyError, "slow": TimeoutError, "odd": Exception}


def expect_answer(outcome: Outcome, model: StrictModel, goal: str, answer: str) -> None:
    if rejection := getattr(outcome.error, "body", None):
        reason = rejection.get("error", rejection)["message"]
        outcome.fail(_("The API rejected a request. {reason}", reason=reason), repr(answer))
    outcome.returned(repr(answer))
    if not model.received or goal not in map(text_of, model.received[-1]):
        outcome.fail(_("The model that your function was given never received the question."), goal)
    outcome.expect(answer, _("Return the text of the model's last reply."))


def expect_a_fresh_start(outcome: Outcome, model: StrictModel, goal: str) -> None:
    first = [
        text_of(message) for message in model.received[0] if message["role"] not in INSTRUCTIONS
    ]
    if first != [goal]:
        advice = _("A run starts with its own question, and no other message.")
        outcome.fail(advice, repr([goal]), repr(first))


def results_in(model: StrictModel) -> list[str]:
    return [text_of(message) for message in model.received[-1] if message["role"] == "tool"]


class Scene:
    """A client, a tool whose results cannot be guessed, and the requests as they were sent."""

    def __init__(self, attempt: Attempt, sdk: Callable, name: str, dress: Callable = dict) -> None:
        """`dress` gives a response what a real one may have, and a script's lacks."""
        self.attempt, self.sdk, self.name, self.dress = attempt, sdk, name, dress
        self.requests: list[dict] = []
        self.results: list[str] = []

    def look_up(self, word: str) -> str | int:
        """Give the code of a word."""
        code = self.attempt.random.randrange(10**8, 10**9)
        self.results.append(str(code) if word == NUMBER else f"{self.attempt.word()} {code}")
        if word in FAILURES:
            raise FAILURES[word](self.results[-1])
        return code if word == NUMBER else self.results[-1]

    def order(self) -> tuple[str, dict]:
        return "look_up", {"word": self.attempt.word()}

    def client_of(self, model: StrictModel) -> object:
        options = connection(model)

        def relay(request: httpx2.Request) -> httpx2.Response:
            self.requests.append(json.loads(request.content))
            response: httpx2.Response = options["http_client"].send(request)
            if response.is_error or self.requests[-1].get("stream"):
                return response
            return httpx2.Response(200, json=self.dress(response.json()))

        http_client = httpx2.Client(transport=httpx2.MockTransport(relay), trust_env=False)
        return self.sdk(**options | {"http_client": http_client})

    def run(self, model: StrictModel, goal: str, *tools: dict) -> Outcome:
        self.results.clear()
        function, client = self.attempt.function(self.name), self.client_of(model)
        given = f"{self.name}(client, {goal!r}{', tools' * len(tools)})"
        outcome = self.attempt.run(given, lambda: function(client, goal, *tools))
        if not all(request.get("model") for request in self.requests):
            outcome.fail(_("Every request must name a `model`."), "model=model_name()", "None")
        return outcome

    def play(self, script: list) -> tuple[Outcome, StrictModel]:
        goal, answer = _("Look up {word}.", word=self.attempt.word()), self.attempt.word()
        model = StrictModel([*script, answer])
        outcome = self.run(model, goal, {"look_up": self.look_up})
        if outcome.error and self.results and outcome.error.args == (self.results[-1],):
            advice = _("A tool's exception stopped your whole loop: send it back as a result.")
            outcome.fail(advice, repr(answer))
        expect_answer(outcome, model, goal, answer)
        expect_a_fresh_start(outcome, model, goal)
        wanted = [describe(self.look_up)["function"]["parameters"]]
        for schemas in model.offered:
            if [schema["function"].get("parameters") for schema in schemas] != wanted:
                advice = _("Send the schemas of all the `tools`, at every turn.")
                outcome.fail(advice, repr([describe(self.look_up)]), repr(schemas))
        sent = results_in(model)
        if len(sent) != len(self.results) or not all(map(str.__contains__, sent, self.results)):
            advice = _("Each call must run once, and its result or error must reach the model.")
            outcome.fail(advice, ", ".join(self.results), ", ".join(sent))
        return outcome, model

    def play_usual_runs(self) -> None:
        for sizes in [1], [], [2, 3, 1]:
            self.play([[self.order() for _call in range(size)] for size in sizes])

        remark = self.attempt.word()
        talk = [
            lambda messages: (
                call_tools(messages, [("look_up", {"word": NUMBER})]) | {"content": remark}
            )
        ]
        outcome, model = self.play(talk)
        if remark not in map(text_of, model.received[-1]):
            advice = _("Send back the whole of the model's reply, not only its calls.")
            outcome.fail(advice, remark, _("the calls alone"))


def _reasoning_first(response: dict) -> dict:
    reasoning = {"type": "reasoning", "id": f"rs_{response['id']}", "summary": []}
    return response | {"output": [reasoning, *response["output"]]}


def _text_in_pieces(response: dict) -> dict:
    if response["stop_reason"] != "end_turn":
        return response
    pieces = re.findall(r" ?\S+", response["content"][0]["text"])
    return response | {"content": [{"type": "text", "text": piece} for piece in pieces]}


def check_openai_loop(attempt: Attempt) -> None:
    from openai import OpenAI

    scene = Scene(attempt, OpenAI, "ask_gpt", _reasoning_first)
    scene.play_usual_runs()
    if (schema := scene.requests[-1]["tools"][0]).get("type") != "function":
        advice = _("Each schema must say its `type`.")
        attempt.latest.fail(advice, "'type': 'function'", repr(schema))


def check_anthropic_loop(attempt: Attempt) -> None:
    from anthropic import Anthropic

    scene = Scene(attempt, Anthropic, "ask_claude")
    scene.play_usual_runs()
    for turns in [["invalid"]], [["one", "missing", "two", "slow", "odd"], ["three"]]:
        script = [[("look_up", {"word": word}) for word in words] for words in turns]
        fails = [word in FAILURES for words in turns for word in words]
        outcome, _model = scene.play(script)
        contents = [turn["content"] for turn in scene.requests[-1]["messages"]]
        blocks = [block for content in contents if isinstance(content, list) for block in content]
        flags = [
            block.get("is_error") or False for block in blocks if block["type"] == "tool_result"
        ]
        if flags != fails:
            advice = _("Set `is_error` on the result of a call that failed, and on no other.")
            outcome.fail(advice, f"is_error: {fails}", f"is_error: {flags}")


def check_write_runner(attempt: Attempt) -> None:
    from anthropic import Anthropic

    scene = Scene(attempt, Anthropic, "ask_runner", _text_in_pieces)
    for count, gap in (3, " "), (attempt.random.randint(4, 12), " \n "):
        text, answer = gap.join(attempt.words(count)), " ".join(attempt.words(count))
        goal = _("How many words are in: {text}", text=text)
        order = "count_words", {"text": text}
        remark = call_tools([], [order]) | {"content": _("Let me look.")}
        model = StrictModel([remark, answer])
        outcome = scene.run(model, goal)
        if "type function is not JSON serializable" in str(outcome.error):
            raise Mistake(_("The runner needs a tool, not a plain function: add `@beta_tool`."))
        if isinstance(outcome.value, str):  # The task leaves open what stands between two blocks.
            outcome.value = " ".join(outcome.value.split())
        expect_answer(outcome, model, goal, answer)
        expect_a_fresh_start(outcome, model, goal)
        if results_in(model) != [str(count)]:
            advice = _("The runner must have `count_words`, which returns the count as text.")
            outcome.fail(advice, str(count), ", ".join(results_in(model)))
        if not all(schema["function"]["description"] for schema in model.offered[0]):
            advice = _("The model cannot tell what the tool is for: give it a docstring.")
            outcome.fail(advice, _("a description"), "''")

    stubborn = StrictModel([order], repeat=True)
    outcome = scene.run(stubborn, goal)
    if (calls := len(stubborn.received)) != 5:
        outcome.ran()
        outcome.fail(
            _("With no answer in sight, stop after five calls to the model."), "5", str(calls)
        )
    if outcome.error:
        outcome.fail(_("At the limit, the last message is a tool call: it has no text to read."))
