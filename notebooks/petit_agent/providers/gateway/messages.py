"""The server's side of Anthropic's Messages API."""

import json
from collections.abc import Iterator
from itertools import groupby

from petit_agent.language import _
from petit_agent.messages import (
    CUT,
    FILTERED,
    ModelError,
    tool_result,
)
from petit_agent.providers.anthropic_messages import THINKING, use_block
from petit_agent.providers.client import join_text, received_call
from petit_agent.providers.gateway.common import not_carried, only_text, pieces, role_of, schema

ROLES = ("user", "assistant", "system")
STOP_REASONS = {CUT: "max_tokens", FILTERED: "refusal"}


def read(request: dict) -> tuple[list[dict], list[dict]]:
    if not isinstance(request["max_tokens"], int):
        raise TypeError("max_tokens")
    system = join_text(request.get("system"))
    history = [{"role": "system", "content": system}] if system else []
    # The API joins consecutive turns of one role.
    for role, turns in groupby(request["messages"], lambda turn: role_of(turn, *ROLES)):
        history += _messages(role, [block for turn in turns for block in _blocks(turn)])
    return history, [_schema(tool) for tool in request.get("tools") or []]


def _schema(tool: dict) -> dict:
    if tool.get("type") in (None, "custom") and "input_schema" not in tool:
        raise KeyError("input_schema")
    return schema(tool, "input_schema")


def _blocks(turn: dict) -> list[dict]:
    content = turn["content"]
    blocks: list[dict] = (
        [{"type": "text", "text": content}] if isinstance(content, str) else content
    )
    if not blocks or any(b["type"] == "text" and not b["text"].strip() for b in blocks):
        raise ModelError(_("A message or a text block cannot be empty."))
    return blocks


def _messages(role: str, blocks: list[dict]) -> list[dict]:
    results, calls = [], []
    for block in blocks:
        kind = block["type"]
        if kind == "tool_result" and role == "user":
            results += [_result(block)]
        elif kind == "tool_use" and role == "assistant":
            calls += [received_call(block["id"], block["name"], block["input"])]
        elif kind in ("tool_use", "tool_result"):
            raise ModelError(
                _("A message from {role} cannot hold a block of type {kind}.", role=role, kind=kind)
            )
        elif kind not in ("text", *THINKING):
            raise not_carried(kind)
    text = "\n".join(block["text"] for block in blocks if block["type"] == "text")
    if calls:
        return [{"role": role, "content": text or None, "tool_calls": calls}]
    return [*results, {"role": role, "content": text}] if text else results


def _result(block: dict) -> dict:
    text = only_text(block.get("content"))
    return tool_result(block["tool_use_id"], text, failed=bool(block.get("is_error")))


def write(message: dict, request: dict, number: int) -> dict:
    calls = list(map(use_block, message.get("tool_calls") or []))
    said = message.get("content") or ""
    # A blank block would be refused when it came back in the history.
    text = [{"type": "text", "text": said}] if said.strip() else []
    usual = "tool_use" if calls else "end_turn"
    return {
        "id": f"msg_{number}",
        "type": "message",
        "role": "assistant",
        "model": request.get("model", ""),
        "content": text + calls,
        "stop_reason": STOP_REASONS.get(message.get("finish_reason", ""), usual),
        "usage": {"input_tokens": 0, "output_tokens": 0},
    }


def events(response: dict) -> Iterator[dict]:
    yield {"type": "message_start", "message": response | {"content": [], "stop_reason": None}}
    for index, block in enumerate(response["content"]):
        deltas = []
        if block["type"] == "text":
            deltas = [{"type": "text_delta", "text": piece} for piece in pieces(block["text"])]
            block = block | {"text": ""}
        elif block["type"] == "tool_use":
            deltas = [{"type": "input_json_delta", "partial_json": json.dumps(block["input"])}]
            block = block | {"input": {}}
        yield {"type": "content_block_start", "index": index, "content_block": block}
        for delta in deltas:
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": response.get("stop_reason")}
    yield {"type": "message_delta", "delta": ending, "usage": response.get("usage")}
    yield {"type": "message_stop"}
