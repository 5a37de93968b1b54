"""What a tool offers to a model, read from its signature or from its ready `schema`."""

import inspect
import json
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import partial
from types import SimpleNamespace
from typing import Any, get_type_hints

from petit_agent.base.schemas.annotated import is_pydantic_field
from petit_agent.base.schemas.docstrings import read_docstring
from petit_agent.base.schemas.hints import Hints, Shape, object_schema
from petit_agent.base.schemas.keywords import require_checkable, subschemas
from petit_agent.base.schemas.validation import Validator, unknown_argument, valid_arguments
from petit_agent.language import _
from petit_agent.messages import decode_arguments

MAX_ARGUMENTS_LENGTH = 1_000_000
MAX_ARGUMENTS_DEPTH = 32
NO_DEFAULT = inspect.Parameter.empty


def layers_of(tool: Any) -> Iterator[Any]:
    """The tool, then each function that it wraps."""
    while tool is not None:
        yield tool
        tool = tool.func if isinstance(tool, partial) else getattr(tool, "__wrapped__", None)


def require_plain_function(tool: Any) -> None:
    if not callable(tool):
        raise TypeError(_("A tool must be a function: write its name without quotes or ()."))
    tests = inspect.iscoroutinefunction, inspect.isgeneratorfunction, inspect.isasyncgenfunction
    if any(test(tool) or test(type(tool).__call__) for test in tests):
        raise TypeError(_("A tool must return its result: write it without async or yield."))


def is_plain_json(value: Any, depth: int = 0) -> bool:
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return depth < MAX_ARGUMENTS_DEPTH and all(is_plain_json(each, depth + 1) for each in items)
    return not isinstance(value, float) or math.isfinite(value)


class Contract:
    """A tool's name, description and parameters. What cannot be checked is a TypeError."""

    def __init__(self, tool: Callable) -> None:
        require_plain_function(tool)
        self.layers = list(layers_of(tool))
        names = [each.__name__ for each in self.layers if hasattr(each, "__name__")]
        self.name: str = names[0] if names else type(self.layers[-1]).__name__
        self.signature = {
            key: parameter
            for key, parameter in inspect.signature(tool).parameters.items()
            if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        }
        # What partial() has fixed is not for the model to choose.
        partials = [each for each in self.layers if isinstance(each, partial)]
        self.hidden = {key for each in partials for key in each.keywords}
        self.hints = Hints()
        self.shapes: dict[str, Shape] = {}
        schemas = [getattr(each, "schema", None) for each in self.layers]
        self.ready = next((each for each in schemas if isinstance(each, dict)), None)
        try:
            if self.ready is None:
                self.read_signature()
            else:
                self.read_ready_schema(self.ready)
        except TypeError as error:
            raise TypeError(_("Tool {name}: {error}", name=self.name, error=error)) from None

    def read_signature(self) -> None:
        for key, parameter in self.signature.items():
            try:
                if key not in self.hidden:
                    self.shapes[key] = self.shape_of(parameter)
            except (TypeError, NameError, SyntaxError) as error:
                raise TypeError(_("parameter {key}: {error}", key=key, error=error)) from None
        documented = [each for each in self.layers if each.__doc__ not in (None, partial.__doc__)]
        docstring = inspect.getdoc(documented[0] if documented else self.layers[-1]) or ""
        own = {} if len(self.layers) == 1 else inspect.signature(self.layers[-1]).parameters
        self.description, about = read_docstring(_(docstring), {*self.signature, *own})
        for key, shape in self.shapes.items():
            if about.get(key):
                shape.schema["description"] = about[key]
        required = [key for key in self.shapes if self.signature[key].default is NO_DEFAULT]
        self.parameters = object_schema(self.shapes, required)
        if self.hints.definitions:
            self.parameters["$defs"] = self.hints.definitions

    def shape_of(self, parameter: inspect.Parameter) -> Shape:
        if parameter.kind is parameter.POSITIONAL_ONLY:
            raise TypeError(_("a model names its arguments: remove the / from the signature."))
        if is_pydantic_field(parameter.default):
            raise TypeError(_("write Annotated[type, Field(...)] instead of = Field(...)."))
        inner = self.layers[-1]
        module = sys.modules.get(getattr(inner, "__module__", ""))
        scope = getattr(inner, "__globals__", None) or getattr(module, "__dict__", {})
        holder = SimpleNamespace(__annotations__={"hint": parameter.annotation})
        return self.hints.shape(get_type_hints(holder, scope, {}, include_extras=True)["hint"])

    def read_ready_schema(self, ready: dict) -> None:
        if not isinstance(ready.get("parameters"), dict):
            raise TypeError(_("its schema needs the keys name, description and parameters."))
        self.name = ready.get("name") or self.name
        self.description = ready.get("description") or ""
        self.parameters = deepcopy(ready["parameters"])
        require_checkable(self.parameters)
        for key in self.hidden:
            self.parameters.get("properties", {}).pop(key, None)
            with suppress(ValueError):
                self.parameters.get("required", []).remove(key)
        parts = [part for part in subschemas(self.parameters) if isinstance(part, dict)]
        if "properties" in self.parameters and not {"$ref", "allOf"} & set(self.parameters):
            parts = [self.parameters]
        offered = {key for part in parts for key in part.get("properties", ())}
        for key, parameter in self.signature.items():
            if key not in offered and parameter.default is not NO_DEFAULT:
                self.hidden.add(key)
            with suppress(TypeError, NameError, SyntaxError):
                self.shapes[key] = self.shape_of(parameter)

    def decode(self, text: str | dict) -> dict:
        valid = valid_arguments(self.parameters)
        text = text if isinstance(text, str) else json.dumps(text)
        if len(text) > MAX_ARGUMENTS_LENGTH:
            limit = MAX_ARGUMENTS_LENGTH
            raise ValueError(_("the arguments exceed {limit} characters.", limit=limit))
        try:
            arguments = decode_arguments(text)
        except ValueError:
            raise ValueError(_("the arguments are not valid JSON. {valid}", valid=valid)) from None
        if not isinstance(arguments, dict):
            raise ValueError(_("the arguments must be a JSON object. {valid}", valid=valid))
        if not is_plain_json(arguments):
            raise ValueError(
                _(
                    "the arguments must hold finite numbers, and {limit} levels at most.",
                    limit=MAX_ARGUMENTS_DEPTH,
                )
            )
        return arguments

    def check(self, arguments: dict) -> None:
        for key in arguments:
            if key in self.hidden or (self.ready is None and key not in self.shapes):
                raise ValueError(unknown_argument(key, self.parameters))
        for problem in Validator(self.parameters).problems(arguments, self.parameters):
            raise ValueError(problem)

    def convert(self, name: str, value: Any) -> Any:
        schema, convert = self.shapes.get(name, Shape({}))
        if self.ready is not None and not self.hints.validator.fits(value, schema):
            return value
        try:
            return convert(value)
        except (ValueError, TypeError) as error:
            raise ValueError(
                _("the argument {name} is not valid: {reason}", name=name, reason=error)
            ) from None

    def with_defaults(self, arguments: dict) -> dict:
        """Add the default of each argument left out, unless it is None or empty text."""
        defaults = {
            key: parameter.default
            for key, parameter in self.signature.items()
            if key not in arguments and key not in self.hidden
        }
        blanks = (None, "", NO_DEFAULT)
        return arguments | {key: value for key, value in defaults.items() if value not in blanks}
