"""Chat Completions: the course's own message format, which most servers speak."""

import json

from petit_agent.messages import FIELDS, FILTERED, arguments_of
from petit_agent.providers.client import Client, give_ids, join_text, received_call
from petit_agent.providers.failures import server_words
from petit_agent.providers.table import CHAT, PROVIDERS


class OpenAIChat(Client):
    """For OpenAI, Gemini, Mistral, Ollama, llama.cpp and any compatible address."""

    path = CHAT
    default = PROVIDERS["openai"]

    def write(self, messages: list[dict], schemas: list[dict]) -> dict:
        body = {"messages": [self._outgoing(message) for message in messages]}
        return body | {"tools": schemas} if schemas else body

    def read(self, response: dict) -> tuple[dict, str | None]:
        choice = response["choices"][0]
        turn, reason = choice["message"], choice.get("finish_reason")
        give_ids(turn.get("tool_calls") or [], "id")
        if choice.get("error"):
            return turn, f"error: {server_words(json.dumps(choice))}"
        return turn, FILTERED if turn.get("refusal") else reason

    def contents(self, turn: dict) -> tuple[str, list[dict]]:
        calls = [
            received_call(call["id"], call["function"]["name"], call["function"].get("arguments"))
            for call in turn.get("tool_calls") or []
        ]
        return join_text(turn.get("content") or turn.get("refusal")), calls

    def _outgoing(self, message: dict) -> dict:
        sent = self.original(message) or {
            field: message[field] for field in FIELDS if message.get(field)
        }
        if sent.get("tool_calls"):
            return sent | {"tool_calls": [_parseable(call) for call in sent["tool_calls"]]}
        return sent | {"role": message["role"], "content": sent.get("content") or ""}


def _parseable(call: dict) -> dict:
    arguments, text = arguments_of(call), call["function"].get("arguments")
    if not arguments or not isinstance(text, str):
        text = json.dumps(arguments, ensure_ascii=False)
    return {"type": "function", **call, "function": call["function"] | {"arguments": text}}
