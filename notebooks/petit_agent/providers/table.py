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
        "gemini-3.8-flash",
        "GEMINI_API_KEY",
    ),
    "mistral": Provider(
        "Mistral", CHAT, "https://api.mistral.ai/v1", "mistral-large-latest", "MISTRAL_API_KEY"
    ),
    "ollama": Provider("Ollama", CHAT, "http://127.0.0.1:11434/v1", "llama3.1"),
    "llamacpp": Provider("llama.cpp", CHAT, "http://127.0.0.1:9931/v1", "default"),
    "compatible": Provider("", CHAT, "", ""),
}


def provider_at(base_url: str) -> Provider | None:
    return next((known for known in PROVIDERS.values() if known.base_url == base_url), None)


class Weights(NamedTuple):
    """A model that runs in the page: its publisher's own GGUF file, at a fixed revision."""

    name: str
    size: int  # In bytes.
    address: str


WEIGHTS = {
    "granite": Weights(
        "Granite 4.0 350M",
        378_138_016,
        "https://huggingface.co/ibm-granite/granite-4.0-350m-GGUF/resolve/"
        "b8208a86a58427e1739265318028eb5895b74bf2/granite-4.0-350m-Q8_0.gguf",
    ),
    "qwen": Weights(
        "Qwen2.5 1.5B",
        1_117_320_736,
        "https://huggingface.co/Qwen/Qwen2.5-1.5B-Instruct-GGUF/resolve/"
        "91cad51170dc346986eccefdc2dd33a9da36ead9/qwen2.5-1.5b-instruct-q4_k_m.gguf",
    ),
    "smollm2": Weights(
        "SmolLM2 360M",
        386_404_992,
        "https://huggingface.co/HuggingFaceTB/SmolLM2-360M-Instruct-GGUF/resolve/"
        "593b5a2e04c8f3e4ee880263f93e0bd2901ad47f/smollm2-360m-instruct-q8_0.gguf",
    ),
}
