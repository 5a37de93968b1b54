"""The server's side of Anthropic's Messages API."""

import json
from collections.abc import Iterator

from petit_agent.language import _
from petit_agent.messages import (
    CUT,
    FILTERED,
    ModelError,
    tool_result,
)
from petit_agent.providers.anthropic_messages import THINKING, use_block
from petit_agent.providers.client import join_text, received_call
from petit_agent.providers.gateway.common import pieces, role_of, schema

STOP_REASONS = {CUT: "max_tokens", FILTERED: "refusal"}


def read(request: dict) -> tuple[list[dict], list[dict]]:
    if not isinstance(request["max_tokens"], int):
        raise TypeError("max_tokens")
    system = join_text(request.get("system"))
    history = [{"role": "system", "content": system}] if system else []
    for turn in request["messages"]:
        messages = _messages(turn)
        if messages and history and messages[0]["role"] == history[-1]["role"] == "tool":
            raise ModelError(_("All the tool_result blocks must be in one user message."))
        history += messages
    tools = request.get("tools") or []
    return history, [schema(t["name"], t.get("description"), t["input_schema"]) for t in tools]


def _messages(turn: dict) -> list[dict]:
    role, blocks = role_of(turn, "user", "assistant"), turn["content"]
    blocks = [{"type": "text", "text": blocks}] if isinstance(blocks, str) else blocks
    results, calls = [], []
    for block in blocks:
        kind = block["type"]
        if kind == "tool_result" and role == "user":
            results += [_result(block)]
        elif kind == "tool_use" and role == "assistant":
            calls += [received_call(block["id"], block["name"], block["input"])]
        elif kind not in ("text", *THINKING):
            raise ModelError(
                _("A message from {role} cannot hold a block of type {kind}.", role=role, kind=kind)
            )
    if not blocks or any(b["type"] == "text" and not b["text"].strip() for b in blocks):
        raise ModelError(_("A message or a text block cannot be empty."))
    text = join_text(blocks)
    if calls:
        return [{"role": role, "content": text or None, "tool_calls": calls}]
    return [*results, {"role": role, "content": text}] if text else results


def _result(block: dict) -> dict:
    text = join_text(block.get("content"))
    return tool_result(block["tool_use_id"], text, failed=bool(block.get("is_error")))


def write(message: dict, request: dict, number: int) -> dict:
    calls = list(map(use_block, message.get("tool_calls") or []))
    text = [{"type": "text", "text": message["content"]}] if message.get("content") else []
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
