"""A real model that runs in the lesson page."""

import math
from collections.abc import Callable
from typing import NamedTuple

from petit_agent import bridge
from petit_agent.base.model import Model
from petit_agent.language import _
from petit_agent.local_model.coaching import nudges
from petit_agent.local_model.grammar import reply_grammar
from petit_agent.local_model.prompt import read_reply, write_turns
from petit_agent.messages import CUT, ModelError, cut_short, say, text_or_json

MAX_REPLY_TOKENS = 256
# Far more than the context holds, so it is refused without being read.
MAX_REQUEST_CHARACTERS = 200_000
CANDIDATES = 5
# llama.cpp drops unlikely tokens by default, which would hide what temperature does.
PLAIN_SAMPLING = {"top_k": 0, "top_p": 1, "min_p": 0}

# Takes a llama.cpp completion request. Gives {"text", "finish_reason", "tokens"} or {"failure"}.
Engine = Callable[[dict], dict]


class Token(NamedTuple):
    text: str
    odds: dict[str, float]  # of the likeliest candidates for its place, before any temperature


class LocalModel(Model):
    """The model chosen in the page's menu. Its replies leave nothing to chance."""

    def __init__(self, name: str, engine: Engine | None = None) -> None:
        self.name = name
        self.label = _("{name} (in this page)", name=name)
        self._engine = engine or self._ask_the_page

    def reply(self, messages: list[dict], schemas: list[dict]) -> dict:
        turns = write_turns(messages, schemas)
        request = {"messages": turns, "max_tokens": MAX_REPLY_TOKENS, "temperature": 0}
        if schemas:
            request["grammar"] = reply_grammar(schemas)
            request["logit_bias"] = nudges(self.name, messages, schemas)
        result = self._complete(request)
        text = result["text"]
        if result["finish_reason"] == CUT:
            return cut_short(text)
        return read_reply(text, messages) if schemas else say(text.strip())

    def write(
        self, text: str, max_tokens: int = 8, temperature: float = 0, seed: int = -1
    ) -> list[Token]:
        """Continue a bare text, with no roles or tools. The default seed is a new one each time."""
        if not isinstance(text, str) or not text:
            raise ValueError(_("Give the model some text to continue."))
        if not 1 <= max_tokens <= MAX_REPLY_TOKENS or not 0 <= temperature <= 10:
            limits = _(
                "max_tokens goes from 1 to {limit}, and temperature from 0 to 10.",
                limit=MAX_REPLY_TOKENS,
            )
            raise ValueError(limits)
        request = {"prompt": text, "max_tokens": max_tokens, "n_probs": CANDIDATES}
        sampling = {"temperature": temperature, "seed": seed, **PLAIN_SAMPLING}
        tokens = self._complete(request | sampling)["tokens"]
        return [Token(token["token"], _odds(token["top_logprobs"])) for token in tokens]

    def _complete(self, request: dict) -> dict:
        fits = len(text_or_json(request)) <= MAX_REQUEST_CHARACTERS
        result = self._engine(request) if fits else {"failure": _too_long()}
        if "failure" in result:
            raise ModelError(result["failure"])
        return result

    def _ask_the_page(self, request: dict) -> dict:
        if not bridge.in_page():
            raise ModelError(
                _(
                    "This model runs only on the course's site, in a page or a notebook. On your "
                    'computer, start llama-server and call choose_model("llamacpp").'
                )
            )
        try:
            return dict(bridge.call("local-model", {"name": self.name, "request": request}))
        except bridge.BridgeError as error:
            raise ModelError(str(error)) from None


def _too_long() -> str:
    return _("The messages are too long for this model. Shorten them, or start afresh.")


def _odds(candidates: list[dict]) -> dict[str, float]:
    return {each["token"]: round(math.exp(each["logprob"]), 4) for each in candidates}
