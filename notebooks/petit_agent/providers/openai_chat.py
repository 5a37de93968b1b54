"""Chat Completions: the course's own message format, which most servers speak."""

import json

from petit_agent.providers.client import Client, arguments_of, give_ids, join_text, tool_call
from petit_agent.providers.table import CHAT, PROVIDERS


class OpenAIChat(Client):
    """For OpenAI, Gemini, Mistral, Ollama, llama.cpp and any compatible address."""

    path = CHAT
    default = PROVIDERS["openai"]

    def write(self, messages: list[dict], schemas: list[dict]) -> dict:
        body = {"messages": [self._outgoing(message) for message in messages]}
        return body | {"tools": schemas} if schemas else body

    def read(self, response: dict) -> tuple[dict, str]:
        choice = response["choices"][0]
        turn, reason = choice["message"], choice.get("finish_reason")
        give_ids(turn.get("tool_calls") or [], "id")
        if turn.get("refusal") or reason == "content_filter":
            return turn, "content_filter"
        return turn, "length" if reason in ("length", "model_length") else "stop"

    def contents(self, turn: dict) -> tuple[str, list[dict]]:
        calls = [
            tool_call(call["id"], call["function"]["name"], call["function"].get("arguments"))
            for call in turn.get("tool_calls") or []
        ]
        return join_text(turn.get("content") or turn.get("refusal")), calls

    def _outgoing(self, message: dict) -> dict:
        sent = self.original(message) or {
            field: message[field]
            for field in ("role", "content", "tool_calls", "tool_call_id")
            if message.get(field)
        }
        if sent.get("tool_calls"):
            return sent | {"tool_calls": [_parseable(call) for call in sent["tool_calls"]]}
        return sent | {"role": message["role"], "content": sent.get("content") or ""}


def _parseable(call: dict) -> dict:
    arguments, text = arguments_of(call), call["function"].get("arguments")
    if not arguments or not isinstance(text, str):
        text = json.dumps(arguments, ensure_ascii=False)
    return {"type": "function", **call, "function": call["function"] | {"arguments": text}}
