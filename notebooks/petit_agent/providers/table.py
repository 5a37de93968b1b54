"""The one table of provider addresses and default model names. Names expire: update them here."""

from typing import NamedTuple


class Provider(NamedTuple):
    name: str
    path: str  # Of its API under `base_url`, which also names the wire format.
    base_url: str
    model: str
    key_variable: str = ""  # Empty where a key is optional.


CHAT, RESPONSES, MESSAGES = "/chat/completions", "/responses", "/messages"

PROVIDERS = {
    "openai": Provider(
        "OpenAI", RESPONSES, "https://api.openai.com/v1", "gpt-5.4-mini", "OPENAI_API_KEY"
    ),
    "anthropic": Provider(
        "Anthropic",
        MESSAGES,
        "https://api.anthropic.com/v1",
        "claude-sonnet-5-5",
        "ANTHROPIC_API_KEY",
    ),
    "gemini": Provider(
        "Google Gemini",
        CHAT,
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "gemini-3.7-flash",
        "GEMINI_API_KEY",
    ),
    "mistral": Provider(
        "Mistral", CHAT, "https://api.mistral.ai/v1", "mistral-large-latest", "MISTRAL_API_KEY"
    ),
    "ollama": Provider("Ollama", CHAT, "http://127.0.0.1:11434/v1", "llama3.1"),
    "llamacpp": Provider("llama.cpp", CHAT, "http://127.0.0.1:8080/v1", "default"),
    "compatible": Provider("", CHAT, "", ""),
}


def provider_at(base_url: str) -> Provider | None:
    return next((known for known in PROVIDERS.values() if known.base_url == base_url), None)
