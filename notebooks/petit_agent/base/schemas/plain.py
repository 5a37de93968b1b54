"""Converted arguments as plain data again, for the rules that read, compare or show them."""

import dataclasses
from collections.abc import Iterator
from enum import Enum
from typing import Any


def plain(value: Any) -> Any:
    """Only what JSON can hold. Every field is there, even one that the object's repr hides."""
    if isinstance(value, Enum):
        return plain(value.value)
    if dataclasses.is_dataclass(type(value)):
        value = {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
    elif hasattr(type(value), "model_fields"):
        value = dict(value)
    if isinstance(value, dict):
        return {str(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=repr)
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, str | int | float | None) else str(value)


def texts_in(value: Any) -> Iterator[str]:
    value = plain(value)
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
