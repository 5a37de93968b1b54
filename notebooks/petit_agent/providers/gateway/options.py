"""A request's options, carried from one wire format to another. What has no place is refused.

On the way they have the names and shapes of Chat Completions, like the course's messages.
"""

from copy import copy, deepcopy
from typing import Any, NamedTuple

from petit_agent.language import _
from petit_agent.messages import ModelError
from petit_agent.providers.client import Client
from petit_agent.providers.gateway.common import all_required
from petit_agent.providers.table import CHAT, MESSAGES, PROVIDERS, RESPONSES

# Where each format holds an option. A dot goes one level down.
PLACES = {
    "response_format": {
        CHAT: "response_format",
        RESPONSES: "text.format",
        MESSAGES: "output_config.format",
    },
    "tool_choice": {CHAT: "tool_choice", RESPONSES: "tool_choice", MESSAGES: "tool_choice"},
    "parallel_tool_calls": {
        CHAT: "parallel_tool_calls",
        RESPONSES: "parallel_tool_calls",
        MESSAGES: "tool_choice.disable_parallel_tool_use",
    },
    "max_tokens": {CHAT: "max_tokens", RESPONSES: "max_output_tokens", MESSAGES: "max_tokens"},
    "stop": {CHAT: "stop", MESSAGES: "stop_sequences"},
    "temperature": {CHAT: "temperature", RESPONSES: "temperature"},
    "top_p": {CHAT: "top_p", RESPONSES: "top_p"},
    "reasoning_effort": {
        CHAT: "reasoning_effort",
        RESPONSES: "reasoning.effort",
        MESSAGES: "output_config.effort",
    },
    "verbosity": {CHAT: "verbosity", RESPONSES: "text.verbosity"},
}
GROUPS = ("text", "reasoning", "output_config")
# The gateway itself sees to these.
SERVED = {
    CHAT: ("messages", "stream_options"),
    RESPONSES: ("input", "instructions", "previous_response_id", "store"),
    MESSAGES: ("messages", "system"),
}
# These values ask for what happens anyway.
USUAL = {
    "n": 1,
    "store": False,
    "logprobs": False,
    "background": False,
    "truncation": "disabled",
    "include": ["reasoning.encrypted_content"],
    "frequency_penalty": 0,
    "presence_penalty": 0,
    "top_p": 1,
    "tool_choice": "auto",
    "parallel_tool_calls": True,
    "response_format": {"type": "text"},
}
ANTHROPIC_CHOICES = {"auto": "auto", "none": "none", "required": "any"}


class Option(NamedTuple):
    written: str  # Its name in the request, for a refusal to quote.
    value: Any


def read_options(path: str, request: dict) -> dict[str, Option]:
    names = {places[path]: name for name, places in PLACES.items() if path in places}
    if path == CHAT:
        names["max_completion_tokens"] = "max_tokens"
    options = {}
    for place, value in _fields(request).items():
        if value in (None, []) or place in ("model", "tools", "stream", *SERVED[path]):
            continue
        name = names.get(place, place)
        value = _from_wire(path, name, value)
        if value != USUAL.get(name):
            options[name] = Option(place, value)
    return options


def with_options(client: Client, options: dict[str, Option]) -> Client:
    """A copy of `client` that adds these options to its requests, in its own format."""
    client = copy(client)
    client.options = deepcopy(client.options)
    # Sorted so that tool_choice is there before parallel_tool_calls goes inside it.
    for name, (written, value) in sorted(options.items(), reverse=True):
        place = PLACES.get(name, {}).get(client.path)
        value = _to_wire(client.path, name, value)
        if place is None or value is None:
            raise ModelError(
                _(
                    "{model} has another API, into which the course's connection cannot translate "
                    "`{option}`. Remove this option, or use the SDK and API of that provider.",
                    model=client.label,
                    option=written,
                )
            )
        if place == "max_tokens" and client.endpoint.base_url == PROVIDERS["openai"].base_url:
            place = "max_completion_tokens"  # Its reasoning models refuse the older name.
        group, _dot, field = place.rpartition(".")
        empty = {"type": "auto"} if group == "tool_choice" else {}
        holder: Any = client.options.setdefault(group, empty) if group else client.options
        holder[field] = value
    return client


def _fields(request: dict) -> dict:
    fields = {key: value for key, value in request.items() if key not in GROUPS}
    for group in GROUPS:
        fields |= {f"{group}.{key}": value for key, value in (request.get(group) or {}).items()}
    if isinstance(choice := request.get("tool_choice"), dict):
        fields["tool_choice.disable_parallel_tool_use"] = choice.get("disable_parallel_tool_use")
    return fields


def _from_wire(path: str, name: str, value: Any) -> Any:
    if name == "max_tokens" and not (isinstance(value, int) and value > 0):
        raise TypeError(name)
    if name == "stop":
        stops = [value] if isinstance(value, str) else list(value)
        if not all(isinstance(stop, str) for stop in stops):
            raise TypeError(name)
        return stops
    if name == "parallel_tool_calls" and path == MESSAGES:
        return not value
    if name == "tool_choice":
        return _read_choice(path, value)
    if name == "response_format" and value["type"] == "json_schema":
        if path == MESSAGES:
            spec = {"name": "output", "strict": True, "schema": all_required(value["schema"])}
        else:
            spec = value["json_schema"] if path == CHAT else value
        spec = {key: spec[key] for key in spec if key != "type"} | {"schema": spec["schema"]}
        return {"type": "json_schema", "json_schema": spec}
    return value


def _read_choice(path: str, choice: Any) -> str | dict:
    words = ANTHROPIC_CHOICES if path == MESSAGES else {word: word for word in ANTHROPIC_CHOICES}
    for ours, theirs in words.items():
        if theirs == (choice["type"] if path == MESSAGES else choice):
            return ours
    name = (choice["function"] if path == CHAT else choice)["name"]
    return {"type": "function", "function": {"name": name}}


def _to_wire(path: str, name: str, value: Any) -> Any:
    """None where the format has no such value."""
    if path == CHAT:
        return value
    if name == "tool_choice" and isinstance(value, dict):
        return {"type": "tool" if path == MESSAGES else "function", **value["function"]}
    if name == "response_format" and path == RESPONSES:
        return {"type": value["type"], **value.get("json_schema", {})}
    if path == MESSAGES:
        if name == "tool_choice":
            return {"type": ANTHROPIC_CHOICES[value]}
        if name == "parallel_tool_calls":
            return not value
        if name == "response_format":
            spec = value.get("json_schema")
            return spec and {"type": "json_schema", "schema": _described(spec)}
    return value


def _described(spec: dict) -> dict:
    """Anthropic has no description beside a schema, only inside it."""
    return {key: spec[key] for key in spec if key == "description"} | dict(spec["schema"])
