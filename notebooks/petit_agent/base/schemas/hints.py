"""A type hint as JSON Schema, with the way back from a JSON value to that type."""

import dataclasses
import inspect
import json
import re
from collections import abc
from collections.abc import Callable
from datetime import date, datetime, time
from decimal import Decimal
from enum import Enum
from pathlib import Path
from types import UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)
from uuid import UUID

from petit_agent.base.schemas.annotated import annotate
from petit_agent.base.schemas.keywords import JSON_TYPES, subschemas
from petit_agent.base.schemas.validation import Validator, comparable
from petit_agent.language import _


class Shape(NamedTuple):
    schema: dict
    convert: Callable = lambda value: value


def read_datetime(text: str) -> datetime:
    if not re.search(r"\d[Tt ]\d", text):
        raise ValueError(_("give a date and a time, as in 2030-01-31T09:30."))
    return datetime.fromisoformat(text)


SIMPLE_SHAPES: dict[Any, Shape] = {
    **dict.fromkeys([Any, object, inspect.Parameter.empty], Shape({})),
    **{kind: Shape({"type": JSON_TYPES[kind]}) for kind in (str, float, bool, type(None))},
    None: Shape({"type": "null"}),
    int: Shape({"type": "integer"}, int),
    Decimal: Shape({"type": "number"}, lambda number: Decimal(str(number))),
    date: Shape({"type": "string", "format": "date"}, date.fromisoformat),
    time: Shape({"type": "string", "format": "time"}, time.fromisoformat),
    datetime: Shape({"type": "string", "format": "date-time"}, read_datetime),
    UUID: Shape({"type": "string", "format": "uuid"}, UUID),
    Path: Shape({"type": "string"}, Path),
}
COLLECTIONS: dict[Any, Callable] = {
    **dict.fromkeys([list, abc.Sequence, abc.MutableSequence, abc.Iterable, abc.Collection], list),
    **dict.fromkeys([set, abc.Set, abc.MutableSet], set),
    frozenset: frozenset,
    tuple: tuple,
}


def unsupported(hint: Any) -> TypeError:
    name = inspect.formatannotation(hint)
    return TypeError(
        _("a model cannot send a {name}. Use a simpler type, such as str or list.", name=name)
    )


def choice_shape(hint: Any, options: list) -> Shape:
    values = [option.value if isinstance(option, Enum) else option for option in options]
    kinds = {JSON_TYPES.get(type(value)) for value in values}
    if not kinds or kinds & {None, "array", "object"}:
        raise unsupported(hint)
    by_value = dict(zip(map(comparable, values), options, strict=True))
    schema = {"type": kinds.pop()} if len(kinds) == 1 else {}
    return Shape({**schema, "enum": values}, lambda value: by_value[comparable(value)])


def object_schema(shapes: dict, required: list) -> dict:
    properties = {key: shape.schema for key, shape in shapes.items()}
    return {"type": "object", "properties": properties, "required": required}


class Hints:
    """Reads the hints of one tool, and gathers the $defs that they share."""

    def __init__(self) -> None:
        self.definitions: dict = {}
        self.validator = Validator({"$defs": self.definitions})
        self.enclosing: list = []

    def shape(self, hint: Any) -> Shape:
        if hint in self.enclosing:
            raise unsupported(hint)
        self.enclosing.append(hint)
        try:
            schema, convert = self.read(hint)
        finally:
            self.enclosing.pop()
        return Shape(dict(schema), convert)

    def read(self, hint: Any) -> Shape:
        kind, options = get_origin(hint) or hint, get_args(hint)
        if kind is Annotated:
            schema, convert = self.shape(options[0])
            return Shape(annotate(schema, options[1:]), convert)
        if kind in (Required, NotRequired):
            return self.shape(options[0])
        if kind is Literal:
            return choice_shape(hint, list(options))
        if kind in (Union, UnionType):
            return self.union(options)
        if not isinstance(kind, abc.Hashable):
            raise unsupported(hint)
        if kind in SIMPLE_SHAPES:
            return SIMPLE_SHAPES[kind]
        if kind is tuple and options and options[-1] is not ...:
            return self.fixed_tuple(options)
        if kind in COLLECTIONS:
            return self.collection(COLLECTIONS[kind], options[0] if options else Any)
        if kind in (dict, abc.Mapping, abc.MutableMapping):
            return self.mapping(hint, *(options or (str, Any)))
        if isinstance(hint, type):
            return self.of_class(hint)
        for alias in "__supertype__", "__value__":
            if hasattr(hint, alias) and not options:
                return self.shape(getattr(hint, alias))
        raise unsupported(hint)

    def union(self, options: tuple) -> Shape:
        shapes = [self.shape(option) for option in options]

        def convert(value: Any) -> Any:
            *first, last = (each for each in shapes if self.validator.fits(value, each.schema))
            for shape in first:
                try:
                    return shape.convert(value)
                except ValueError:
                    continue
            return last.convert(value)

        return Shape({"anyOf": [shape.schema for shape in shapes]}, convert)

    def collection(self, make: Callable, hint: Any) -> Shape:
        item = self.shape(hint)
        unique = {"uniqueItems": True} if make in (set, frozenset) else {}
        schema = {"type": "array", "items": item.schema, **unique}
        return Shape(schema, lambda items: make(map(item.convert, items)))

    def fixed_tuple(self, options: tuple) -> Shape:
        shapes = [self.shape(option) for option in options]
        schemas = [shape.schema for shape in shapes]
        schema = {"type": "array", "items": schemas[0]}
        if any(each != schemas[0] for each in schemas):
            schema = {"type": "array", "prefixItems": schemas, "items": {"anyOf": schemas}}
        return Shape(
            {**schema, "minItems": len(shapes), "maxItems": len(shapes)},
            lambda items: tuple(shape.convert(items[i]) for i, shape in enumerate(shapes)),
        )

    def mapping(self, hint: Any, key_hint: Any, item_hint: Any) -> Shape:
        key, item = self.shape(key_hint), self.shape(item_hint)
        if key.schema and key.schema.get("type") != "string":
            raise unsupported(hint)
        schema: dict = {"type": "object"}
        if item.schema:
            schema["additionalProperties"] = item.schema
        if len(key.schema) > 1:
            schema["propertyNames"] = key.schema
        return Shape(
            schema, lambda value: {key.convert(name): item.convert(value[name]) for name in value}
        )

    def of_class(self, hint: Any) -> Shape:
        if issubclass(hint, Enum):
            return choice_shape(hint, list(hint))
        if hasattr(hint, "model_json_schema"):
            return self.pydantic_model(hint)
        is_typed_dict = hasattr(hint, "__required_keys__")
        if not (is_typed_dict or dataclasses.is_dataclass(hint) or hasattr(hint, "_fields")):
            raise unsupported(hint)
        hints = get_type_hints(hint, include_extras=True)
        if is_typed_dict:
            marks = {key: get_origin(each) for key, each in hints.items()}
            marks = {key: mark for key, mark in marks.items() if mark is not NotRequired}
            required = [
                key for key in marks if marks[key] is Required or key in hint.__required_keys__
            ]
        else:
            fields = inspect.signature(hint).parameters
            hints = {key: hints.get(key, Any) for key in fields}
            required = [key for key, each in fields.items() if each.default is each.empty]
        shapes = {key: self.shape(each) for key, each in hints.items()}
        return Shape(
            {**object_schema(shapes, required), "additionalProperties": False},
            lambda value: hint(**{key: shapes[key].convert(value[key]) for key in value}),
        )

    def pydantic_model(self, model: Any) -> Shape:
        schema = model.model_json_schema()
        for part in list(subschemas(schema)):
            if isinstance(part, dict) and part.get("type") == "array":
                part.setdefault("items", {})
        for name, definition in schema.pop("$defs", {}).items():
            if self.definitions.setdefault(name, definition) != definition:
                raise TypeError(_("two different types are named {name}.", name=name))
        return Shape(schema, lambda value: model.model_validate_json(json.dumps(value)))
