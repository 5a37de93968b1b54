"""Checks for 03-dispatcher."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from petit_agent.grading.attempt import Attempt, Outcome
from petit_agent.language import _
from petit_agent.messages import tool_call
from petit_agent.taught.calculator import calculate


class Bench:
    """Gives calls to the learner's dispatcher, with tools that note what they receive."""

    def __init__(self, attempt: Attempt, stands_for: Callable[[str, Any], bool]) -> None:
        attempt.without_our("dispatch")
        self.attempt, self.stands_for = attempt, stands_for
        self.received: list[dict] = []

    def tool(self, result: Any) -> Callable:
        def tool(name: Any = "", size: Any = 1) -> Any:
            self.received.append({"name": name, "size": size})
            if isinstance(result, Exception):
                raise result
            return result

        return tool

    def send(self, name: str, arguments: Any, tools: dict) -> tuple[Outcome, str]:
        self.received.clear()
        id = f"call{self.attempt.random.randrange(2, 99999):05}"
        outcome = self.attempt.call("my_dispatch", tool_call(id, name, arguments), tools)
        if len(self.received) > 1:
            outcome.fail(
                _("The tool ran more than once for one call."), "1", str(len(self.received))
            )
        return outcome, id

    def succeeds(self, arguments: dict, result: Any, name: str = "", tool: Any = None) -> None:
        name = name or self.attempt.word()
        tools = {"first": self.tool("?"), name: tool or self.tool(result), "last": self.tool("?")}
        outcome, id = self.send(name, arguments, tools)
        expected = repr({"role": "tool", "tool_call_id": id, "content": str(result)})
        wanted = {"name": "", "size": 1} | arguments
        if not tool and self.received and self.received != [wanted]:
            advice = _("Unpack the arguments, so that each goes to its name: `tool(**arguments)`.")
            outcome.fail(advice, _as_call(name, wanted), _as_call(name, self.received[0]))
        if not self.stands_for(_content(outcome, id, expected), result):
            outcome.fail(_("The `content` must be what the tool returned, as it is."), expected)

    def does_its_job(self) -> None:
        word, name = self.attempt.word, self.attempt.word()
        for _time in range(2):
            self.succeeds({"size": 2, "name": name}, word(), "look_up")
        self.succeeds({"expression": "7*6"}, "42", "calculate", calculate)
        for arguments in {}, {"size": 0}, {"name": 'l\'été "1"', "size": [True, None]}:
            self.succeeds(arguments, word())
        for text in "", f' Été, "{word()}"\n', self.attempt.long_text():
            self.succeeds({"name": word()}, text)

    def reports(self, name: str, arguments: Any, tools: dict) -> tuple[Outcome, str]:
        outcome, id = self.send(name, arguments, tools)
        expected = _("a tool message that explains the error")
        if outcome.error:
            outcome.fail(_("A bad call must not crash the dispatcher: return a message."), expected)
        content = _content(outcome, id, expected)
        if content.strip(' "') in ("", "None", "null"):
            outcome.fail(_("Say what went wrong, so that the model can try again."), expected)
        return outcome, content


def check_fix_dispatcher(attempt: Attempt) -> None:
    Bench(attempt, lambda content, result: content == result).does_its_job()


def check_write_dispatcher(attempt: Attempt) -> None:
    bench = Bench(attempt, _is_text_of)
    bench.does_its_job()
    results: list = [attempt.random.randrange(1000, 9999), 0, 2.5, False, [], {"été": [1]}, None]
    for result in results:
        bench.succeeds({}, result)

    class ToolError(Exception):
        """No list of usual errors has this one."""

    for kind in RuntimeError, KeyError, TypeError, ValueError, OSError, ToolError:
        complaint = " ".join(attempt.words(3))
        outcome, content = bench.reports("explode", {}, {"explode": bench.tool(kind(complaint))})
        if complaint not in content:
            outcome.fail(_("Pass on what the tool said when it failed."), complaint)
    for arguments in {}, {"name": "x"}:
        tools = {name: bench.tool("?") for name in attempt.words(3)}
        outcome, content = bench.reports(attempt.word(), arguments, tools)
        if not all(name in content for name in tools):
            outcome.fail(_("Name the tools that exist, so the model can choose."), ", ".join(tools))
    for broken in '{"name": "Ly', "[1]", {attempt.word(): 1}:
        outcome, content = bench.reports("look_up", broken, {"look_up": bench.tool("?")})
        if bench.received:
            advice = _("These arguments are unusable, and the tool ran all the same.")
            outcome.fail(advice, _("a tool message that explains the error"))
    for unusable in "null", "{}":
        bench.reports("calculate", unusable, {"calculate": calculate})


def _is_text_of(content: str, result: Any) -> bool:
    """Written by `str` or by `json.dumps`. Any text may stand for no result."""
    with suppress(ValueError):
        if json.loads(content) == result:
            return True
    return result in (None, "") or content == str(result)


def _as_call(name: str, arguments: dict) -> str:
    return f"{name}({', '.join(f'{key}={value!r}' for key, value in arguments.items())})"


def _content(outcome: Outcome, id: str, expected: str) -> str:
    message = outcome.returned(expected)
    if not isinstance(message, dict) or message.get("role") != "tool":
        outcome.fail(_("Return a message: a dictionary whose `role` is `'tool'`."), expected)
    if message.get("tool_call_id") != id:
        outcome.fail(_("`tool_call_id` must be the id of the call that you answer."), expected)
    content = message.get("content")
    if not isinstance(content, str):
        outcome.fail(_("The `content` must be text: a model reads nothing else."), expected)
    return content
