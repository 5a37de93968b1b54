"""Checks for 03-dispatcher."""

from typing import Any

from petit_agent.grading.attempt import Attempt, Outcome
from petit_agent.language import _
from petit_agent.messages import text_or_json
from petit_agent.taught.calculator import calculate


def check_fix_dispatcher(attempt: Attempt) -> None:
    attempt.without_our("dispatch")
    ran = []

    def join(first: str, second: str) -> str:
        ran.append(first)
        return f"{first}-{second}"

    tools = {"join": join, "calculate": calculate}
    cases = []
    for _case in range(3):
        first, second = attempt.words(2)
        cases.append(("join", {"second": second, "first": first}, f"{first}-{second}"))
    for name, arguments, result in [*cases, ("calculate", {"expression": "7*6"}, "42")]:
        ran.clear()
        outcome, call = _dispatch(attempt, name, arguments, tools)
        expected = repr({"role": "tool", "tool_call_id": call["id"], "content": result})
        unpack = _("Unpack the arguments, so that each goes to its name: `tool(**arguments)`.")
        if isinstance(outcome.error, TypeError) and "positional" in str(outcome.error):
            outcome.fail(unpack, expected)
        if _content(outcome, call, expected) != result:
            advice = _("The `content` must be what the tool returned, as it is.")
            outcome.fail(unpack if ran and ran[0] != arguments["first"] else advice, expected)
        if len(ran) > 1:
            outcome.fail(_("The tool ran more than once for one call."), expected)


def check_write_dispatcher(attempt: Attempt) -> None:
    check_fix_dispatcher(attempt)
    number, complaint = 0, attempt.word()

    def count() -> int:
        return number

    def explode() -> str:
        raise RuntimeError(complaint)

    tools = {"count": count, "explode": explode, "calculate": calculate}
    for result in 0, attempt.random.randrange(1000, 9999):
        number = result
        outcome, call = _dispatch(attempt, "count", {}, tools)
        if str(number) not in _content(outcome, call, f"content: '{number}'"):
            outcome.fail(
                _("The `content` must be what the tool returned, as it is."), f"'{number}'"
            )

    vague = _("Say what went wrong, so that the model can try again.")
    bad_calls: list[tuple[str, Any, list[str], str]] = [
        ("explode", {}, [complaint], _("Pass on what the tool said when it failed.")),
        (attempt.word(), {}, list(tools), _("Name the tools that exist, so the model can choose.")),
        ("calculate", '{"expression": "7*', [], vague),
        ("calculate", "null", [], vague),
        ("calculate", {attempt.word(): "7*6"}, [], vague),
    ]
    for name, arguments, mentions, advice in bad_calls:
        outcome, call = _dispatch(attempt, name, arguments, tools)
        expected = _("a tool message that explains the error")
        if outcome.error:
            outcome.fail(_("A bad call must not crash the dispatcher: return a message."), expected)
        content = _content(outcome, call, expected)
        if not content.strip() or not all(word in content for word in mentions):
            outcome.fail(advice, expected)


def _dispatch(attempt: Attempt, name: str, arguments: Any, tools: dict) -> tuple[Outcome, dict]:
    call = {
        "id": f"call{attempt.random.randrange(2, 99999):05}",
        "function": {"name": name, "arguments": text_or_json(arguments)},
    }
    return attempt.call("my_dispatch", call, tools), call


def _content(outcome: Outcome, call: dict, expected: str) -> str:
    message = outcome.returned(expected)
    if not isinstance(message, dict) or message.get("role") != "tool":
        outcome.fail(_("Return a message: a dictionary whose `role` is `'tool'`."), expected)
    if message.get("tool_call_id") != call["id"]:
        outcome.fail(_("`tool_call_id` must be the id of the call that you answer."), expected)
    content = message.get("content")
    if not isinstance(content, str):
        outcome.fail(_("Turn the result into text: a model reads nothing else."), expected)
    return content
