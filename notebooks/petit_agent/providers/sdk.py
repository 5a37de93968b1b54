"""Settings that point the official `openai`, `anthropic` and `agno` packages at a course model."""

import os
from collections.abc import Callable

from petit_agent.base.current import get_model
from petit_agent.providers.client import Client
from petit_agent.providers.gateway import Gateway

# Nothing can listen on port 0: a library that ignored our transport would still reach nobody.
NOWHERE = "http://127.0.0.1:0"
NO_KEY = "no-key-needed"


def connection(model: Callable[..., dict] | None = None) -> dict:
    """Keywords for `OpenAI(...)` or `Anthropic(...)`.

    Requests go to `model`, or else to the model that is chosen when each request is made.
    An option such as `temperature` or an output schema reaches a provider, translated if need be.
    For other models the connection applies it itself. One that it cannot honour is refused by name.
    """
    import httpx2

    gateway = Gateway(get_model if model is None else lambda: model)

    def handle(request: httpx2.Request) -> httpx2.Response:
        status, content_type, text = gateway.answer(request.url.path, request.content)
        return httpx2.Response(status, text=text, headers={"content-type": content_type})

    http_client = httpx2.Client(transport=httpx2.MockTransport(handle), trust_env=False)
    # A provider's client has already retried what is worth retrying.
    return {"api_key": NO_KEY, "base_url": NOWHERE, "http_client": http_client, "max_retries": 0}


def model_name() -> str:
    """The name of the chosen model, for the `model` argument of a request."""
    model = get_model()
    return model.model if isinstance(model, Client) else "petit-agent"


def agno_settings(model: Callable[..., dict] | None = None) -> dict:
    """Keywords for Agno's `OpenAIChat`, `OpenAIResponses` or `Claude`. Turns its telemetry off."""
    os.environ["AGNO_TELEMETRY"] = "false"
    return {"id": model_name(), "api_key": NO_KEY, "client_params": connection(model)}
