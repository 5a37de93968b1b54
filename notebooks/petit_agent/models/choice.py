"""Which model the lessons' cells use: the model menu, a notebook and a script all choose here."""

import os

from petit_agent.base.current import selection
from petit_agent.base.model import Model
from petit_agent.language import _
from petit_agent.messages import ModelError
from petit_agent.models.practice import PracticeModel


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
    if selection.imposed:
        return selection.imposed
    if isinstance(provider, str):
        provider = make_model(provider, model, base_url, api_key, ask=True)
    selection.chosen = provider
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


def default_model() -> Model:
    """A key that is merely there, such as OPENAI_API_KEY, never selects a paid model."""
    provider, model, base_url, api_key = (
        os.environ.get(f"PETIT_AGENT_{name}")
        for name in ("PROVIDER", "MODEL", "BASE_URL", "API_KEY")
    )
    if not provider and not base_url:
        return PracticeModel()
    return make_model(provider or "compatible", model, base_url, api_key)
