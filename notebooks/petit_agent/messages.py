"""Build and read messages in the Chat Completions shape."""

import json
from collections.abc import Iterable
from typing import Any

from petit_agent.language import LANGUAGES, catalogue

_ERROR = "Error: {error} ({kind})"


def say(text: str) -> dict:
    return {"role": "assistant", "content": text}


def call_tools(messages: list[dict], calls: Iterable[tuple[str, Any]]) -> dict:
    """An assistant message that asks for each (name, arguments). A string is sent as it is."""
    taken = (str(call.get("id")) for message in messages for call in calls_in(message))
    last = max((int(id[4:]) for id in taken if id[:4] == "call" and id[4:].isdecimal()), default=0)
    tool_calls = [
        {
            # Nine letters or digits: the strictest rule of any provider.
            "id": f"call{number:05}",
            "type": "function",
            "function": {"name": name, "arguments": text_or_json(arguments)},
        }
        for number, (name, arguments) in enumerate(calls, last + 1)
    ]
    return {"role": "assistant", "content": None, "tool_calls": tool_calls}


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


def is_error(message: Any) -> bool:
    """Is this the dispatcher's report of a failed call, in any language?"""
    wordings = (catalogue(language).get(_ERROR, _ERROR) for language in LANGUAGES)
    words = {wording.split(":")[0].strip() for wording in wordings}
    word, colon, _rest = text_of(message)[:20].partition(":")
    return field_of(message, "role") == "tool" and bool(colon) and word.strip() in words
