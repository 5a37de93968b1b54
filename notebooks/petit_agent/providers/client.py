"""What the three clients share. Each one only translates messages to and from its wire format."""

import os
import secrets
from typing import Any, ClassVar

from petit_agent.base.model import Model
from petit_agent.language import _
from petit_agent.messages import ModelError, tool_call
from petit_agent.messages.rules import broken_rule
from petit_agent.providers.endpoint import Endpoint
from petit_agent.providers.failures import ProviderError
from petit_agent.providers.finish import finish_reason
from petit_agent.providers.table import Provider, provider_at


class Client(Model):
    """A model behind an HTTP API. Other keywords, such as `temperature`, join each request.

    With no `api_key`, a provider's own variable (OPENAI_API_KEY, ...) is read, but only for that
    provider's own address.
    """

    path: ClassVar[str]
    default: ClassVar[Provider]
    headers: ClassVar[dict[str, str]] = {}

    def __init__(
        self,
        model: str | None = None,
        base_url: str | None = None,
        api_key: str | None = None,
        timeout: float = 120,
        **options: object,
    ) -> None:
        base_url = self.default.base_url if base_url is None else base_url.strip().rstrip("/")
        known = provider_at(base_url)
        self.key_variable = known.key_variable if known else ""
        api_key = (api_key or os.environ.get(self.key_variable, "")).strip()
        self.lacks_key = bool(self.key_variable) and not api_key
        self.endpoint = Endpoint(base_url, api_key, timeout)
        self.model = (model or "").strip() or (known.model if known else "")
        if not self.model:
            raise ModelError(_("Give the name of the model to use."))
        self.options = options
        self.label = f"{self.model} ({self.endpoint.host})"

    def __repr__(self) -> str:
        return f"{type(self).__name__}(model={self.model!r}, base_url={self.endpoint.base_url!r})"

    def write(self, messages: list[dict], schemas: list[dict]) -> dict:
        """The body of the request."""
        raise NotImplementedError

    def read(self, response: dict) -> tuple[Any, str | None]:
        """The assistant's turn and why it ended, both as the provider puts them."""
        raise NotImplementedError

    def contents(self, turn: Any) -> tuple[str, list[dict]]:
        """The text and the tool calls of such a turn."""
        raise NotImplementedError

    def reply(self, messages: list[dict], schemas: list[dict]) -> dict:
        try:
            request = {"model": self.model, **self.write(messages, schemas), **self.options}
        except (LookupError, TypeError, AttributeError):
            # A learner's loop can put anything in the history.
            if rule := broken_rule(messages):
                raise ModelError(rule) from None
            raise
        return self.message(request, self.post(request))

    def post(self, request: dict) -> dict:
        if self.lacks_key:
            raise ModelError(
                _(
                    "{host} needs a key. Enter it in the model menu, or set {variable}.",
                    host=self.endpoint.host,
                    variable=self.key_variable,
                )
            )
        return self.endpoint.post(self.path, request, self.headers)

    def message(self, request: dict, response: dict) -> dict:
        try:
            turn, ending = self.read(response)
            text, calls = self.contents(turn)
        except (LookupError, TypeError, AttributeError):
            raise ProviderError(
                _(
                    "The reply from {host} is not in the format that {client} reads.",
                    host=self.endpoint.host,
                    client=type(self).__name__,
                )
            ) from None
        message: dict = {"role": "assistant", "content": text}
        if unfinished := finish_reason(ending, self.endpoint.host):
            # Its calls may be cut short or withdrawn, so no loop gets the chance to run them.
            return message | {"finish_reason": unfinished}
        if not calls and not text.strip():
            raise ProviderError(
                _("The reply from {host} is empty. Try again.", host=self.endpoint.host)
            )
        if calls:
            message |= {"content": text or None, "tool_calls": calls}
        raw = {"from": self.endpoint.base_url + self.path, "turn": turn}
        if response.get("usage"):
            raw["usage"] = response["usage"]
        return message | {"finish_reason": "tool_calls" if calls else "stop", "raw": raw}

    def original(self, message: dict) -> Any:
        """The turn as received, with the signatures and reasoning that its provider wants back.

        None if the message came from another API, or has been edited since.
        """
        raw = message.get("raw")
        if not isinstance(raw, dict) or raw.get("from") != self.endpoint.base_url + self.path:
            return None
        now = (join_text(message.get("content")), message.get("tool_calls") or [])
        return raw["turn"] if self.contents(raw["turn"]) == now else None


def join_text(content: str | list | None) -> str:
    """Content is text, null, or a list of blocks of which only some are text."""
    if isinstance(content, str):
        return content
    return "".join(block.get("text") or block.get("refusal") or "" for block in content or [])


def received_call(call_id: str, name: str, arguments: object) -> dict:
    """Some servers send null or an empty text for no arguments."""
    return tool_call(call_id, name, {} if arguments in (None, "") else arguments)


def give_ids(calls: list[dict], field: str) -> None:
    """A result needs an id to answer to. Nine characters suit the strictest provider, Mistral."""
    seen = set()
    for call in calls:
        if not isinstance(call.get(field), str) or not call[field] or call[field] in seen:
            call[field] = "c" + secrets.token_hex(4)
        seen.add(call[field])
