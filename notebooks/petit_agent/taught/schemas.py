"""Describe a Python function to a model, and hold the model to that description."""

import inspect
import json
import math
import re
from collections.abc import Callable
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

from petit_agent.language import _
from petit_agent.messages import decode_arguments

JSON_TYPES = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    list: "array",
    dict: "object",
    type(None): "null",
}
MAX_ARGUMENTS_LENGTH = 1_000_000


def describe_tools(tools: dict) -> list[dict]:
    """The schema of each tool in a registry, under the name that the registry gives it."""
    return [describe(tool, name) for name, tool in tools.items()]


def describe(tool: Callable, name: str | None = None) -> dict:
    """Build a tool's schema from its signature and its docstring."""
    if not callable(tool):
        raise TypeError(_("A tool must be a function: write its name without quotes or ()."))
    if inspect.iscoroutinefunction(tool) or inspect.isgeneratorfunction(tool):
        raise TypeError(_("A tool must return its result: write it without async or yield."))
    parameters = {
        parameter.name: parameter
        for parameter in inspect.signature(tool, eval_str=True).parameters.values()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }
    properties = {key: describe_type(value.annotation) for key, value in parameters.items()}
    description: list[str] = []
    docstring = _(inspect.getdoc(tool) or "")
    # A line indented under "name: text" continues it.
    wrapped = r"(?m)^( *)(\w.*: .*(?:\n\1 +\S.*)+)"
    for line in re.sub(wrapped, lambda found: " ".join(found[2].split()), docstring).splitlines():
        about = re.fullmatch(r"\s*(?::param )?(\w+)\s*(?:\(.*?\))?\s*:\s*(.+)", line)
        if about and about[1] in properties:
            properties[about[1]]["description"] = about[2]
        elif line.strip() not in ("", "Args:"):
            description.append(line.strip())
    required = [key for key, value in parameters.items() if value.default is value.empty]
    return {
        "type": "function",
        "function": {
            "name": name or tool.__name__,
            "description": " ".join(description),
            "parameters": {"type": "object", "properties": properties, "required": required},
        },
    }


def describe_type(hint: Any) -> dict:
    """A type hint as JSON Schema. With no hint, any value will do."""
    kind, options = get_origin(hint) or hint, get_args(hint)
    if kind is Literal:
        return {**describe_type(type(options[0])), "enum": list(options)}
    if kind in (Union, UnionType):
        return {"anyOf": [describe_type(option) for option in options]}
    if kind is list and options:
        return {"type": "array", "items": describe_type(options[0])}
    return {"type": JSON_TYPES[kind]} if kind in JSON_TYPES else {}


def fits(value: Any, schema: dict) -> bool:
    """Does a value from JSON have the type that the schema asks for?"""
    if "anyOf" in schema:
        return any(fits(value, option) for option in schema["anyOf"])
    if "enum" in schema:
        return value in schema["enum"]
    if isinstance(value, float) and not math.isfinite(value):
        return False
    kind = JSON_TYPES[type(value)]
    wanted = schema.get("type", kind)
    if kind == wanted == "array":
        return all(fits(item, schema.get("items", {})) for item in value)
    return kind == wanted or (kind, wanted) == ("integer", "number")


def parse_arguments(text: str | dict, tool: Callable) -> dict:
    """Like json.loads, but raises a ValueError that says what to fix unless they suit the tool."""
    schema = describe(tool, "tool")["function"]["parameters"]
    properties = schema["properties"]
    names = ", ".join(properties) or _("none")
    valid = _("Valid arguments: {names}.", names=names)
    if isinstance(text, str) and len(text) > MAX_ARGUMENTS_LENGTH:
        raise ValueError(_("the arguments exceed {limit} characters.", limit=MAX_ARGUMENTS_LENGTH))
    try:
        arguments = decode_arguments(text)
    except ValueError:
        raise ValueError(_("the arguments are not valid JSON. {valid}", valid=valid)) from None
    if not isinstance(arguments, dict):
        raise ValueError(_("the arguments must be a JSON object. {valid}", valid=valid))
    for name, value in arguments.items():
        if name not in properties:
            raise ValueError(_("there is no argument {name}. {valid}", name=name, valid=valid))
        if not fits(value, properties[name]):
            wanted = {key: rule for key, rule in properties[name].items() if key != "description"}
            shape = json.dumps(wanted, ensure_ascii=False)
            raise ValueError(_("the argument {name} must match {shape}.", name=name, shape=shape))
    for name in schema["required"]:
        if name not in arguments:
            raise ValueError(_("the argument {name} is missing. {valid}", name=name, valid=valid))
    return arguments
