"""The JSON Schema keywords that we check, and the refusal of a schema that needs another."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from petit_agent.language import _

JSON_TYPES = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    list: "array",
    dict: "object",
    type(None): "null",
}
REMARKS = {
    *("title", "description", "default", "examples", "example", "deprecated", "format"),
    *("readOnly", "writeOnly", "contentMediaType", "contentEncoding", "contentSchema"),
    *("$schema", "$comment", "$id", "discriminator", "nullable", "enumNames"),
}
ONE_SCHEMA = {"items", "contains", "additionalProperties", "propertyNames"}
CONDITIONS = {"not", "if", "then", "else"}
SCHEMA_LISTS = {"allOf", "anyOf", "oneOf", "prefixItems"}
SCHEMA_TABLES = {"properties", "patternProperties", "dependentSchemas", "$defs", "definitions"}
NUMBERS = {
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    *("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"),
    *("minContains", "maxContains"),
}
FORMS: dict[str, tuple] = {
    **dict.fromkeys(ONE_SCHEMA | CONDITIONS, (dict, bool)),
    **dict.fromkeys([*SCHEMA_LISTS, "enum", "required"], (list,)),
    **dict.fromkeys([*SCHEMA_TABLES, "dependentRequired"], (dict,)),
    **dict.fromkeys(NUMBERS, (int, float)),
    **dict.fromkeys(["pattern", "$ref"], (str,)),
    "type": (str, list),
    "uniqueItems": (bool,),
    "const": tuple(JSON_TYPES),
}


def subschemas(schema: Any) -> Iterator[Any]:
    yield schema
    for keyword, rule in schema.items() if isinstance(schema, dict) else ():
        if keyword in ONE_SCHEMA | CONDITIONS:
            yield from subschemas(rule)
        elif keyword in SCHEMA_LISTS | SCHEMA_TABLES and isinstance(rule, dict | list):
            for part in rule.values() if isinstance(rule, dict) else rule:
                yield from subschemas(part)


def referred_to(reference: str, root: dict) -> Any:
    start, *steps = unquote(reference).split("/")
    if start != "#":
        raise LookupError(reference)
    target: Any = root
    for step in steps:
        key = step.replace("~1", "/").replace("~0", "~")
        target = target[int(key) if isinstance(target, list) else key]
    return target


def types_allowed(schema: dict) -> list:
    kinds = schema.get("type", list(JSON_TYPES.values()))
    return [kinds] if isinstance(kinds, str) else kinds


def require_checkable(root: dict) -> None:
    """Refuse a schema with a rule that we would otherwise pass over."""
    known = set(map(id, subschemas(root)))
    for schema in subschemas(root):
        if isinstance(schema, bool):
            continue
        if not isinstance(schema, dict):
            raise TypeError(_("its schema holds {rule}, which cannot be checked.", rule=schema))
        for keyword, rule in schema.items():
            if not is_checkable(keyword, schema, root, known):
                shown = f"{keyword}: {rule!r:.80}"
                raise TypeError(_("its schema holds {rule}, which cannot be checked.", rule=shown))


def is_checkable(keyword: str, schema: dict, root: dict, known: set) -> bool:
    rule = schema[keyword]
    if keyword == "$id":
        return schema is root
    if keyword in REMARKS or keyword.startswith("x-"):
        return True
    if type(rule) not in FORMS.get(keyword, ()):
        return False
    try:
        if keyword == "$ref":
            return id(referred_to(rule, root)) in known
        for pattern in {"pattern": [rule], "patternProperties": rule}.get(keyword, ()):
            re.compile(pattern)
    except (LookupError, TypeError, ValueError, re.error):
        return False
    return keyword != "type" or all(kind in JSON_TYPES.values() for kind in types_allowed(schema))
