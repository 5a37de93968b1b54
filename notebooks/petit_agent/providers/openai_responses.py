"""Responses, OpenAI's main API: a flat list of items, in which a call is an item of its own."""

import json

from petit_agent.messages import CUT, FILTERED, arguments_of
from petit_agent.providers.client import Client, give_ids, join_text, received_call
from petit_agent.providers.table import PROVIDERS, RESPONSES


class OpenAIResponses(Client):
    path = RESPONSES
    default = PROVIDERS["openai"]

    def write(self, messages: list[dict], schemas: list[dict]) -> dict:
        body = {
            "input": [item for message in messages for item in self._items(message)],
            # OpenAI keeps no copy, so the model's reasoning must travel with the history.
            "store": False,
            "include": ["reasoning.encrypted_content"],
        }
        # Strict mode would make every optional argument a required one.
        tools = [{"type": "function", "strict": False, **schema["function"]} for schema in schemas]
        return body | {"tools": tools} if tools else body

    def read(self, response: dict) -> tuple[list[dict], str | None]:
        items = response["output"] or []
        give_ids([item for item in items if item["type"] == "function_call"], "call_id")
        cause = (response.get("incomplete_details") or {}).get("reason")
        if cause == FILTERED or any(part.get("refusal") for part in _parts(items)):
            return items, FILTERED
        # llama.cpp says "completed" even at the limit: only its count of tokens tells.
        limit = self.options.get("max_output_tokens")
        at_limit = limit and (response.get("usage") or {}).get("output_tokens") == limit
        status = response.get("status")
        cut = at_limit or cause or any(item.get("status") == "incomplete" for item in items)
        return items, CUT if cut and status in ("completed", None) else status

    def contents(self, turn: list[dict]) -> tuple[str, list[dict]]:
        calls = [
            received_call(item["call_id"], item["name"], item.get("arguments"))
            for item in turn
            if item["type"] == "function_call"
        ]
        return join_text(_parts(turn)), calls

    def _items(self, message: dict) -> list[dict]:
        text = join_text(message.get("content"))
        if message["role"] == "tool":
            call_id = message["tool_call_id"]
            return [{"type": "function_call_output", "call_id": call_id, "output": text}]
        said = [{"type": "message", "role": message["role"], "content": text}] if text else []
        return self.original(message) or said + list(
            map(call_item, message.get("tool_calls") or [])
        )


def call_item(call: dict) -> dict:
    return {
        "type": "function_call",
        "call_id": call["id"],
        "name": call["function"]["name"],
        "arguments": json.dumps(arguments_of(call), ensure_ascii=False),
    }


def _parts(items: list[dict]) -> list[dict]:
    return [part for item in items if item["type"] == "message" for part in item["content"]]
