"""Which model the lessons' cells use: the model menu, a notebook and a script all choose here."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from petit_agent.language import _
from petit_agent.model import Model, ModelError
from petit_agent.practice import PracticeModel

_chosen: Model | None = None
_imposed: list[Model] = []


def get_model() -> Model:
    """The model that the reader chose; the practice model by default."""
    return _imposed[-1] if _imposed else _chosen or model_from_environment() or PracticeModel()


def choose_model(
    provider: str | Model = "practice",
    model: str | None = None,
    base_url: str | None = None,
    api_key: str | None = None,
) -> Model:
    """Make `get_model()` give this model from now on.

    `provider` is "practice", "openai", "anthropic", "gemini", "mistral", "ollama", "llamacpp",
    "compatible" or a model that you made. A provider's key comes from its usual variable, such as
    OPENAI_API_KEY, or else is asked for, so that it need not be written in a notebook.
    """
    global _chosen
    if _imposed:
        return _imposed[-1]
    if isinstance(provider, str):
        provider = make_model(provider, model, base_url, api_key, ask=True)
    _chosen = provider
    return provider


def make_model(
    provider: str, model: str | None, base_url: str | None, api_key: str | None, ask: bool = False
) -> Model:
    if provider == "practice":
        return PracticeModel()
    if provider == "page":
        from petit_agent.local_model import LocalModel

        return LocalModel(model or "")
    # Imported late: most readers never need HTTP, and every import delays the first cell.
    from getpass import getpass

    from petit_agent.providers import CLIENTS
    from petit_agent.providers.table import PROVIDERS

    if provider not in PROVIDERS:
        names = ", ".join(["practice", *PROVIDERS])
        raise ModelError(_("Unknown provider. Choose from: {names}.", names=names))
    known = PROVIDERS[provider]
    client = CLIENTS[known.path](model or known.model, base_url or known.base_url, api_key)
    if ask and client.lacks_key:
        key = getpass(_("Your key for {host}:", host=client.endpoint.host) + " ")
        return make_model(provider, model, base_url, key)
    return client


def model_from_environment() -> Model | None:
    """A key that is merely there, such as OPENAI_API_KEY, never selects a paid model."""
    provider, model, base_url, api_key = (
        os.environ.get(f"PETIT_AGENT_{name}")
        for name in ("PROVIDER", "MODEL", "BASE_URL", "API_KEY")
    )
    if not provider and not base_url:
        return None
    return make_model(provider or "compatible", model, base_url, api_key)


@contextmanager
def imposing(model: Model) -> Iterator[None]:
    """Override the reader's choice for a block: a check must never call a paid model."""
    _imposed.append(model)
    try:
        yield
    finally:
        _imposed.pop()
