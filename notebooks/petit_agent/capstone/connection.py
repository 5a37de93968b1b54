"""The model of agent.py, which the environment names."""

import os
from collections.abc import Callable

from petit_agent.language import _
from petit_agent.messages import ModelError
from petit_agent.providers import CLIENTS, OpenAIChat, OpenAIResponses
from petit_agent.providers.table import provider_at


def setting(variable: str, otherwise: str = "") -> str:
    value = os.environ.get(variable, "").strip() or os.environ.get(otherwise, "").strip()
    if not value:
        raise ModelError(_("{variable} is not set. See: python agent.py --help", variable=variable))
    return value


def get_model() -> Callable:
    """A known provider is spoken to in its own format, any other in Chat Completions."""
    base_url = setting("PETIT_AGENT_BASE_URL").rstrip("/")
    name = setting("PETIT_AGENT_MODEL")
    known = provider_at(base_url)
    key = os.environ.get("PETIT_AGENT_API_KEY")
    if known and known.key_variable:
        key = setting("PETIT_AGENT_API_KEY", known.key_variable)
    client = (CLIENTS[known.path] if known else OpenAIChat)(name, base_url, key, timeout=300)

    def model(messages: list, schemas: list | None = None) -> dict:
        nonlocal client
        try:
            return client(messages, schemas)
        except ModelError as error:
            # OpenAI's recent models take tools only there, and say so, even through a proxy.
            if not isinstance(client, OpenAIChat) or "/v1/responses" not in str(error):
                raise
        client = OpenAIResponses(name, base_url, key, timeout=300)
        return client(messages, schemas)

    return model
