"""Options for a model that takes none: a simulation, the in-page model or a plain function.

The gateway applies what can be applied from outside: `tool_choice`, one call at a time, stop
sequences, and the token limit, counting a word as a token. It refuses the rest, except a
temperature of 0, which is how the course's models run. A script is written in advance, so it is
also played as it stands under the options that would only have steered the writing.
"""

from collections.abc import Callable

from petit_agent.language import _
from petit_agent.messages import ModelError, calls_in, cut_short, say, text_of
from petit_agent.providers.failures import ProviderError
from petit_agent.providers.finish import finish_reason
from petit_agent.providers.gateway.common import pieces
from petit_agent.providers.gateway.options import PLACES, Option

APPLIED = ("tool_choice", "parallel_tool_calls", "stop", "max_tokens")


def ask(
    model: Callable[..., dict], history: list[dict], schemas: list[dict], options: dict[str, Option]
) -> dict:
    label = getattr(model, "label", None) or getattr(model, "__name__", repr(model))
    taken = PLACES if getattr(model, "scripted", False) else APPLIED
    for name, option in options.items():
        if name not in taken and (name, option.value) != ("temperature", 0):
            raise ModelError(_refusal(label, name, option.written))
    values = {name: option.value for name, option in options.items()}

    choice = values.get("tool_choice")
    named = choice["function"]["name"] if isinstance(choice, dict) else None
    offered = [each for each in schemas if named in (None, each["function"]["name"])]
    message = model(history, [] if choice == "none" else offered)
    if reason := finish_reason(message.get("finish_reason"), label):
        message = message | {"finish_reason": reason}
    elif choice and not _obeys(calls_in(message), choice, named):
        raise ProviderError(
            _(
                "{model} did not follow `tool_choice`, and the course's connection cannot force "
                "it to. Remove this option, or choose a provider's model.",
                model=label,
            )
        )
    else:
        message = {key: message[key] for key in message if key != "finish_reason"}
    if "parallel_tool_calls" in values and calls_in(message):
        message = message | {"tool_calls": calls_in(message)[:1]}
    return _shortened(message, values.get("stop", []), values.get("max_tokens"))


def _refusal(label: str, name: str, written: str) -> str:
    if name == "response_format":
        return _(
            "{model} cannot write to a schema (`{option}`). Choose a provider's model, or give "
            "connection() a ScriptedModel that writes the JSON.",
            model=label,
            option=written,
        )
    return _(
        "{model} cannot apply `{option}`. Remove this option, or choose a provider's model.",
        model=label,
        option=written,
    )


def _obeys(calls: list[dict], choice: str | dict, named: str | None) -> bool:
    if choice == "none":
        return not calls
    return bool(calls) and all(named in (None, call["function"]["name"]) for call in calls)


def _shortened(message: dict, stops: list[str], limit: int | None) -> dict:
    text = text_of(message)
    if ends := [text.index(stop) for stop in stops if stop and stop in text]:
        message = say(text := text[: min(ends)])
    words = pieces(text)
    return cut_short("".join(words[:limit])) if limit and len(words) > limit else message
