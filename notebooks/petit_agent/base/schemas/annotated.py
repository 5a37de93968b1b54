"""What `Annotated` adds to a type: a description, or limits such as pydantic's `Field(ge=0)`."""

import dataclasses
from collections.abc import Iterable, Iterator
from typing import Any

from petit_agent.base.schemas.keywords import FORMS, types_allowed
from petit_agent.base.schemas.validation import SIZES
from petit_agent.language import _

LIMITS = {
    name: dict.fromkeys(["integer", "number"], keyword)
    for name, keyword in [
        ("ge", "minimum"),
        ("le", "maximum"),
        ("gt", "exclusiveMinimum"),
        ("lt", "exclusiveMaximum"),
        ("multiple_of", "multipleOf"),
    ]
} | {
    "min_length": {kind: f"min{size}" for kind, size in SIZES.items()},
    "max_length": {kind: f"max{size}" for kind, size in SIZES.items()},
    "pattern": {"string": "pattern"},
}


def is_pydantic_field(note: Any) -> bool:
    return type(note).__name__ == "FieldInfo"


def settings_in(notes: Iterable) -> Iterator[tuple[str, Any]]:
    for note in notes:
        if isinstance(note, str):
            yield "description", note
        elif is_pydantic_field(note):
            yield "description", note.description
            yield from settings_in(note.metadata)
        elif hasattr(note, "__is_annotated_types_grouped_metadata__"):
            yield from settings_in(note)
        elif dataclasses.is_dataclass(note) and dataclasses.fields(note):
            yield from ((each.name, getattr(note, each.name)) for each in dataclasses.fields(note))
        else:
            yield from (getattr(note, "__dict__", None) or {repr(note): note}).items()


def annotate(schema: dict, notes: Iterable) -> dict:
    kinds = [kind for option in schema.get("anyOf", [schema]) for kind in types_allowed(option)]
    schema = dict(schema)
    for name, value in settings_in(notes):
        if value is None or name == "strict":
            continue
        if name in ("description", "documentation"):
            schema["description"] = value
            continue
        keywords = [keyword for kind, keyword in LIMITS.get(name, {}).items() if kind in kinds]
        if not keywords or type(value) not in FORMS[keywords[0]]:
            shown = f"{name}={value!r}"
            raise TypeError(_("its type holds {rule}, which cannot be checked.", rule=shown))
        for keyword in keywords:
            if schema.setdefault(keyword, value) != value:
                schema["allOf"] = [*schema.get("allOf", ()), {keyword: value}]
    return schema
