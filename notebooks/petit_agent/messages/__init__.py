"""The message format: plain dicts in the Chat Completions shape, built and read here.

A message may also hold notes for our own code, which no client sends as such: `finish_reason` and
`raw` on a model's message, and `is_error` on the result of a call that failed.
"""

import json
from collections.abc import Iterable
from typing import Any

FIELDS = ("role", "content", "tool_calls", "tool_call_id")
NOTES = ("finish_reason", "raw", "is_error")

CUT, FILTERED = "length", "content_filter"
# The finish reasons of a reply that is no answer, and the stop reason that each gives its run.
UNFINISHED = {CUT: "truncated", FILTERED: "refused"}


class ModelError(RuntimeError):
    """The model could not reply. The message is written for the reader."""


def say(text: str) -> dict:
    return {"role": "assistant", "content": text}


def cut_short(text: str) -> dict:
    """A reply that ran into the token limit."""
    return say(text) | {"finish_reason": CUT}


def tool_call(call_id: str, name: str, arguments: object) -> dict:
    """Arguments that are text stay as they are, even if they are not JSON."""
    if not isinstance(name, str):
        raise TypeError("A tool's name is a string.")
    function = {"name": name, "arguments": text_or_json(arguments)}
    return {"id": call_id, "type": "function", "function": function}


def call_tools(messages: list[dict], calls: Iterable[tuple[str, Any]]) -> dict:
    """An assistant message that asks for each (name, arguments), with ids not yet in `messages`."""
    taken = (str(call.get("id")) for message in messages for call in calls_in(message))
    last = max((int(id[4:]) for id in taken if id[:4] == "call" and id[4:].isdecimal()), default=0)
    # Nine letters or digits: the strictest rule of any provider.
    tool_calls = [tool_call(f"call{n:05}", *call) for n, call in enumerate(calls, last + 1)]
    return {"role": "assistant", "content": None, "tool_calls": tool_calls}


def tool_result(call_id: str, text: str, failed: bool = False) -> dict:
    message = {"role": "tool", "tool_call_id": call_id, "content": text}
    return message | {"is_error": True} if failed else message


def text_or_json(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=repr)


# A learner's loop may put anything in the history, and the trace must still show it.
def field_of(message: Any, key: str) -> Any:
    return message.get(key) if isinstance(message, dict) else None


def calls_in(message: Any) -> list[dict]:
    calls = field_of(message, "tool_calls")
    return [call for call in calls if isinstance(call, dict)] if isinstance(calls, list) else []


def text_of(message: Any) -> str:
    """A message's content as text, be it null, a string or a list of blocks."""
    content = message.get("content") if isinstance(message, dict) else message
    if isinstance(content, list) and all(field_of(block, "type") for block in content):
        return "\n".join(str(block["text"]) for block in content if "text" in block)
    return "" if content is None else text_or_json(content)


def decode_arguments(arguments: Any) -> Any:
    """A call's arguments, be they JSON, empty or decoded already. Bad JSON is a ValueError."""
    try:
        return json.loads(arguments.strip() or "{}") if isinstance(arguments, str) else arguments
    except RecursionError:
        raise ValueError("The arguments are nested too deeply.") from None


def arguments_of(call: Any) -> dict:
    """A past call's arguments as an object, which is empty if they were broken."""
    try:
        arguments = decode_arguments(field_of(field_of(call, "function"), "arguments"))
    except ValueError:
        return {}
    return arguments if isinstance(arguments, dict) else {}


def is_error(message: Any) -> bool:
    """Did the dispatcher mark this result as a failed call? Its text does not tell."""
    return field_of(message, "is_error") is True


def why_unfinished(reply: Any) -> str | None:
    """The stop reason that a reply calls for, if it was cut or refused."""
    return UNFINISHED.get(str(field_of(reply, "finish_reason")))
