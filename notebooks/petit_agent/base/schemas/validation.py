"""Check a value against a JSON Schema (draft 2020-12), and say what to fix."""

import json
import operator
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from petit_agent.base.schemas.keywords import JSON_TYPES, REMARKS, referred_to, types_allowed
from petit_agent.language import _

BOUNDS = {
    "minimum": operator.ge,
    "maximum": operator.le,
    "exclusiveMinimum": operator.gt,
    "exclusiveMaximum": operator.lt,
    "multipleOf": lambda value, step: Fraction(str(value)) % Fraction(str(step)) == 0,
}
SIZES = {"string": "Length", "array": "Items", "object": "Properties"}


def fits(value: Any, schema: dict) -> bool:
    return Validator(schema).fits(value, schema)


def comparable(value: Any) -> Any:
    """In JSON, 1 equals 1.0 but not true."""
    if isinstance(value, list):
        return tuple(map(comparable, value))
    if isinstance(value, dict):
        return frozenset((key, comparable(item)) for key, item in value.items())
    return (bool, value) if isinstance(value, bool) else value


def meets_own_rules(value: Any, schema: dict) -> bool:
    """The keywords that need no other schema."""
    kind = JSON_TYPES[type(value)]
    kinds = {kind}
    if kind in ("integer", "number"):
        kinds = {"number", "integer"} if value % 1 == 0 else {"number"}
        if not all(holds(value, schema[key]) for key, holds in BOUNDS.items() if key in schema):
            return False
    if size := SIZES.get(kind):
        least, most = schema.get(f"min{size}", 0), schema.get(f"max{size}", len(value))
        if not least <= len(value) <= most:
            return False
    if kind == "string" and not re.search(schema.get("pattern", ""), value):
        return False
    if kind == "array" and schema.get("uniqueItems") and len(set(comparable(value))) < len(value):
        return False
    if "const" in schema and comparable(value) != comparable(schema["const"]):
        return False
    if "enum" in schema and comparable(value) not in map(comparable, schema["enum"]):
        return False
    return not kinds.isdisjoint(types_allowed(schema))


def mismatch(path: str, schema: Any) -> str:
    if isinstance(schema, dict):
        schema = {key: rule for key, rule in schema.items() if key not in {*REMARKS, "$defs"}}
    shape = json.dumps(schema, ensure_ascii=False)
    if not path:
        return _("the arguments must match {shape}.", shape=shape)
    return _("the argument {name} must match {shape}.", name=path, shape=shape)


def valid_arguments(schema: dict) -> str:
    names = ", ".join(schema.get("properties", ())) or _("none")
    return _("Valid arguments: {names}.", names=names)


def unknown_argument(name: str, schema: dict) -> str:
    valid = valid_arguments(schema)
    return _("there is no argument {name}. {valid}", name=name, valid=valid)


class Validator:
    def __init__(self, root: dict) -> None:
        self.root = root
        self.verdicts: dict = {}

    def fits(self, value: Any, schema: Any) -> bool:
        """Verdicts are kept, or nested alternatives would take exponential time."""
        key = comparable(value), id(schema)
        if key not in self.verdicts:
            self.verdicts[key] = not any(self.problems(value, schema))
        return bool(self.verdicts[key])

    def problems(self, value: Any, schema: Any, path: str = "") -> Iterator[str]:
        if schema is True:
            return
        if schema is False or not meets_own_rules(value, schema):
            yield mismatch(path, schema)
            return
        if isinstance(value, dict):
            yield from self.in_object(value, schema, path)
        if isinstance(value, list):
            yield from self.in_array(value, schema, path)
        for part in self.also_required(value, schema):
            yield from self.problems(value, part, path)
        for keyword in "anyOf", "oneOf":
            if keyword in schema:
                yield from self.in_choice(value, schema, keyword, path)
        if "not" in schema and self.fits(value, schema["not"]):
            yield mismatch(path, schema)

    def also_required(self, value: Any, schema: dict) -> Iterator[Any]:
        yield from schema.get("allOf", ())
        if "$ref" in schema:
            yield referred_to(schema["$ref"], self.root)
        if "if" in schema:
            yield schema.get("then" if self.fits(value, schema["if"]) else "else", True)
        for key, part in schema.get("dependentSchemas", {}).items():
            if isinstance(value, dict) and key in value:
                yield part

    def in_choice(self, value: Any, schema: dict, keyword: str, path: str) -> Iterator[str]:
        matches = sum(self.fits(value, option) for option in schema[keyword])
        if matches == 1 or (matches and keyword == "anyOf"):
            return
        others = [option for option in schema[keyword] if option != {"type": "null"}]
        if not matches and len(others) == 1:
            yield from self.problems(value, others[0], path)
        else:
            yield mismatch(path, schema)

    def in_array(self, value: list, schema: dict, path: str) -> Iterator[str]:
        first = schema.get("prefixItems", [])
        for index, item in enumerate(value):
            part = first[index] if index < len(first) else schema.get("items", True)
            yield from self.problems(item, part, f"{path}[{index}]")
        if "contains" in schema:
            count = sum(self.fits(item, schema["contains"]) for item in value)
            if not schema.get("minContains", 1) <= count <= schema.get("maxContains", count):
                yield mismatch(path, schema)

    def in_object(self, value: dict, schema: dict, path: str) -> Iterator[str]:
        prefix = f"{path}." if path else ""
        required = [*schema.get("required", ())]
        patterns = schema.get("patternProperties", {})
        for key, item in value.items():
            required += schema.get("dependentRequired", {}).get(key, ())
            parts = [part for pattern, part in patterns.items() if re.search(pattern, key)]
            if key in schema.get("properties", ()):
                parts.append(schema["properties"][key])
            if not self.fits(key, schema.get("propertyNames", True)):
                yield mismatch(path, schema)
            for part in parts or [schema.get("additionalProperties", True)]:
                if part is False:
                    yield unknown_argument(prefix + key, schema)
                else:
                    yield from self.problems(item, part, prefix + key)
        for key in required:
            if key not in value:
                name, valid = prefix + key, valid_arguments(schema)
                yield _("the argument {name} is missing. {valid}", name=name, valid=valid)
