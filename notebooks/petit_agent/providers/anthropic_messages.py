"""Anthropic's Messages API: turns made of blocks, with tool results in the user's turn."""

import hashlib
import json

from petit_agent.messages import arguments_of, is_error
from petit_agent.providers.client import Client, give_ids, join_text, received_call
from petit_agent.providers.table import MESSAGES, PROVIDERS

MAX_TOKENS = 8192  # Required, and the model's thinking counts towards it.
SYSTEM = ("system", "developer")
THINKING = ("thinking", "redacted_thinking")


class AnthropicMessages(Client):
    path = MESSAGES
    default = PROVIDERS["anthropic"]
    headers = {
        "anthropic-version": "2026-10-21",
        "anthropic-dangerous-direct-browser-access": "true",
    }

    def write(self, messages: list[dict], schemas: list[dict]) -> dict:
        body: dict = {"max_tokens": MAX_TOKENS, "messages": []}
        system = [join_text(each["content"]) for each in messages if each["role"] in SYSTEM]
        if any(system):
            body["system"] = "\n\n".join(system)
        if schemas:
            body["tools"] = [_tool(schema["function"]) for schema in schemas]
        turns = body["messages"]
        for message in messages:
            role = "assistant" if message["role"] == "assistant" else "user"
            if message["role"] in SYSTEM or not (blocks := self._blocks(message, body)):
                continue
            # The results of parallel calls must share one turn.
            if turns and turns[-1]["role"] == role:
                turns[-1]["content"] += blocks
            else:
                turns.append({"role": role, "content": blocks})
        return body

    def read(self, response: dict) -> tuple[list[dict], str | None]:
        blocks = response["content"]
        give_ids([block for block in blocks if block["type"] == "tool_use"], "id")
        return blocks, response.get("stop_reason")

    def contents(self, turn: list[dict]) -> tuple[str, list[dict]]:
        calls = [
            received_call(block["id"], block["name"], block.get("input"))
            for block in turn
            if block["type"] == "tool_use"
        ]
        return join_text(turn), calls

    def message(self, request: dict, response: dict) -> dict:
        message = super().message(request, response)
        if "raw" in message:
            message["raw"]["after"] = _fingerprint(request)
        return message

    def _blocks(self, message: dict, so_far: dict) -> list[dict]:
        text = join_text(message.get("content"))
        if message["role"] == "tool":
            result = {
                "type": "tool_result",
                "tool_use_id": message["tool_call_id"],
                "content": text,
            }
            return [result | {"is_error": True} if is_error(message) else result]
        blocks = self.original(message)
        if blocks is None:
            blocks = [{"type": "text", "text": text}]
            blocks += map(use_block, message.get("tool_calls") or [])
        thought = any(block["type"] in THINKING for block in blocks)
        # A thinking block is signed together with all that came before it.
        if thought and message["raw"].get("after") != _fingerprint(so_far | self.options):
            blocks = [block for block in blocks if block["type"] not in THINKING]
        return [block for block in blocks if block["type"] != "text" or block["text"].strip()]


def use_block(call: dict) -> dict:
    name = call["function"]["name"]
    return {"type": "tool_use", "id": call["id"], "name": name, "input": arguments_of(call)}


def _tool(function: dict) -> dict:
    return {
        "name": function["name"],
        "description": function.get("description", ""),
        "input_schema": function.get("parameters") or {"type": "object"},
    } | ({"strict": True} if function.get("strict") else {})


def _fingerprint(request: dict) -> str:
    context = [request.get(field) for field in ("system", "tools", "messages")]
    return hashlib.sha256(json.dumps(context, sort_keys=True).encode()).hexdigest()[:16]
