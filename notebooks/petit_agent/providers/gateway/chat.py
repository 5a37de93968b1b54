"""The server's side of Chat Completions."""

from collections.abc import Iterator

from petit_agent.providers.client import join_text
from petit_agent.providers.gateway.common import only_text, pieces, role_of, schema


def read(request: dict) -> tuple[list[dict], list[dict]]:
    schemas = [schema(tool["function"]) for tool in request.get("tools") or []]
    return [_message(message) for message in request["messages"]], schemas


def _message(sent: dict) -> dict:
    role = role_of(sent, "system", "developer", "user", "assistant", "tool")
    message: dict = {"role": role, "content": only_text(sent.get("content"))}
    return message | {key: sent[key] for key in ("tool_calls", "tool_call_id") if sent.get(key)}


def write(message: dict, request: dict, number: int) -> dict:
    turn = {"role": "assistant", "content": message.get("content")}
    if message.get("tool_calls"):
        turn["tool_calls"] = message["tool_calls"]
    reason = message.get("finish_reason") or ("tool_calls" if "tool_calls" in turn else "stop")
    return {
        "id": f"chatcmpl-{number}",
        "object": "chat.completion",
        "created": 0,
        "model": request.get("model", ""),
        "choices": [{"index": 0, "message": turn, "finish_reason": reason}],
    }


def events(response: dict) -> Iterator[dict | str]:
    chunk = response | {"object": "chat.completion.chunk", "usage": None}
    for index, choice in enumerate(response["choices"]):
        for delta in _deltas(choice["message"]):
            yield chunk | {"choices": [{"index": index, "delta": delta, "finish_reason": None}]}
        last = {"index": index, "delta": {}, "finish_reason": choice.get("finish_reason")}
        yield chunk | {"choices": [last], "usage": response.get("usage")}
    yield "[DONE]"


def _deltas(turn: dict) -> Iterator[dict]:
    yield {key: turn[key] for key in turn if key not in ("content", "tool_calls")}
    for piece in pieces(join_text(turn.get("content"))):
        yield {"content": piece}
    for index, call in enumerate(turn.get("tool_calls") or []):
        yield {"tool_calls": [call | {"index": index}]}
