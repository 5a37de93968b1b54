"""Type hints, docstrings and ready schemas: described, checked and converted, or refused."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum, IntEnum
from functools import partial, wraps
from pathlib import Path
from random import Random
from typing import Annotated, Any, Literal, NamedTuple, NewType, NotRequired, TypedDict
from uuid import UUID

import pytest
from jsonschema import Draft202012Validator
from pydantic import AfterValidator, BaseModel, Field, StringConstraints

from petit_agent import describe, describe_tools, parse_arguments
from petit_agent.base.schemas.keywords import require_checkable, subschemas
from petit_agent.base.schemas.validation import fits


class Colour(Enum):
    RED = "red"
    BLUE = "blue"


Level = IntEnum("Level", "LOW HIGH")


@dataclass
class Stay:
    start: date
    colours: list[Colour] = field(default_factory=list)


class Filter(TypedDict):
    colour: Colour
    limit: "NotRequired[int]"


class Point(NamedTuple):
    x: int
    y: int = 0


class Line(BaseModel):
    colour: Colour
    size: tuple[int, str] = (1, "m")


class Order(BaseModel):
    lines: list[Line] = Field(min_length=1)
    parent: "Order | None" = None


@dataclass
class Tree:
    children: list["Tree"]


def taking(hint):
    def tool(x):
        return x

    tool.__annotations__ = {"x": hint}
    return tool


def ready(parameters, tool=None):
    tool = tool or (lambda **arguments: arguments)
    tool.schema = {"name": "theirs", "description": "Ready.", "parameters": parameters}
    return tool


DAY = date(2030, 1, 31)
HINTS = [  # a hint, what the model sends, what the tool gets, what is refused
    (int, 2.0, 2, [2.5, True, "2"]),
    (float, 2.5, 2.5, [True, "2.5"]),
    (Any, [None], [None], []),
    (Colour, "red", Colour.RED, ["RED", 0]),
    ("Colour | None", "red", Colour.RED, ["green"]),
    (Level, 1, Level.LOW, [True, 3]),
    (Literal[1, "all", None], 1.0, 1, [True, "1"]),
    (Literal[Colour.RED], "red", Colour.RED, ["blue"]),
    (Annotated[bool, "Really?"], False, False, ["false", 0]),
    (Annotated[int | None, Field(ge=1, lt=5)], 4, 4, [0, 5]),
    (Annotated[Annotated[int, Field(ge=3)], Field(ge=1)], 3, 3, [2]),
    (Annotated[str, StringConstraints(pattern="^a", max_length=2)], "ab", "ab", ["b", "abc"]),
    (Annotated[list[int], Field(min_length=1)], [1], [1], [[]]),
    (NewType("Id", int), 1, 1, ["1"]),
    (date, "2030-01-31", DAY, ["31/01/2030", "2030-02-31", 2030]),
    (datetime, "2030-01-31T09:30", datetime(2030, 1, 31, 9, 30), ["2030-01-31+02:00"]),
    (time, "09:30", time(9, 30), ["25:00"]),
    (date | str, "soon", "soon", [1]),
    (Decimal, 19.99, Decimal("19.99"), ["NaN"]),
    (UUID, str(UUID(int=1)), UUID(int=1), ["1"]),
    (Path, "a/b", Path("a/b"), [1]),
    (list, [1, "a"], [1, "a"], ["a"]),
    (Sequence[Colour], ["red"], [Colour.RED], ["red"]),
    (set[int], [1], {1}, [[1, 1.0]]),
    (tuple[int, Colour], [1, "red"], (1, Colour.RED), [[1], ["red", 1], [1, "red", 1]]),
    (tuple[int, ...], [1, 2], (1, 2), [["a"]]),
    (dict[str, int], {"a": 1}, {"a": 1}, [{"a": "1"}]),
    (Mapping[Colour, date], {"red": "2030-01-31"}, {Colour.RED: DAY}, [{"x": "2030-01-31"}]),
    (Stay, {"start": "2030-01-31"}, Stay(DAY), [{}, {"start": "2030-01-31", "end": 1}]),
    (Filter, {"colour": "red"}, {"colour": Colour.RED}, [{"limit": 1}]),
    (Point, {"x": 1}, Point(1, 0), [{"y": 1}]),
    (
        list[Order] | None,
        [{"lines": [{"colour": "red"}]}],
        [Order(lines=[Line(colour=Colour.RED)])],
        [[{"lines": []}], [{"lines": [{"colour": "red", "size": ["1", "m"]}]}]],
    ),
]


@pytest.mark.parametrize(("hint", "sent", "received", "refused"), HINTS, ids=lambda x: str(x)[:20])
def test_a_hint_is_described_checked_and_converted(hint, sent, received, refused):
    tool = taking(hint)
    schema = json.loads(json.dumps(describe(tool)))["function"]["parameters"]
    Draft202012Validator.check_schema(schema)
    Draft202012Validator(schema).validate({"x": sent})
    parts = [part for part in subschemas(schema) if isinstance(part, dict)]
    assert all("items" in part for part in parts if part.get("type") == "array")
    assert repr(parse_arguments(json.dumps({"x": sent}), tool)["x"]) == repr(received)
    for value in refused:
        with pytest.raises(ValueError, match="argument x"):
            parse_arguments(json.dumps({"x": value}), tool)


@pytest.mark.parametrize(
    ("hint", "name"),
    [
        (bytes, "bytes"),
        (list[timedelta], "timedelta"),
        (Callable[[], int], "Callable"),
        (dict[int, str], "dict"),
        (Tree, "Tree"),
        ("Missing", "Missing"),
        ([str], "str"),
        (Annotated[int, AfterValidator(abs)], "abs"),
        (Annotated[date, Field(ge=DAY)], "ge="),
    ],
)
def test_any_other_hint_is_refused_by_name(hint, name):
    with pytest.raises(TypeError, match=f"Tool tool: parameter x: .*{name}"):
        describe(taking(hint))


@pytest.mark.parametrize(
    "rest",
    [
        "city: where: a town\ndays: how\n  long",
        "Args:\n  city (str): where: a town\n  days (int, optional):\n    how\n\n    long",
        "Paramètres :\n- `city` : where: a town\n- days -- how long",
        "Parameters\n----------\ncity : str\n    where: a town\ndays : int\n    how\n    long",
        ":param str city: where: a town\n:param days: how\n  long\n:type days: int\n:rtype: str",
        "@param city: where: a town\n@param days: how long",
    ],
)
@pytest.mark.parametrize("end", ["", "Returns:\n  city: found", "Returns\n-------\ncity: found"])
def test_the_usual_docstring_styles(rest, end):
    def forecast(city, days): ...

    forecast.__doc__ = f"Give the\nforecast.\n\n{rest}\n\n{end}"
    schema = describe(forecast)["function"]
    assert schema["description"] == "Give the forecast." + " Returns: city: found" * bool(end)
    assert schema["parameters"]["properties"] == {
        "city": {"description": "where: a town"},
        "days": {"description": "how long"},
    }


def test_what_partial_fixes_is_out_of_the_models_reach():
    def query(sql: str, db: "Unknown" = "prod", **options):  # noqa: F821
        """Run a query.

        db: which database
        """

    fixed = partial(query, db="sandbox", user="guest")
    remote = ready({"properties": {"sql": {}, "db": {}}, "required": ["db"]})
    wrapped = wraps(fixed)(lambda **arguments: fixed(**arguments))
    assert describe(fixed) == describe(wrapped, "query")
    assert describe(fixed)["function"]["description"] == "Run a query."
    for tool in fixed, wrapped, partial(remote, db="sandbox", user="guest"):
        assert list(describe(tool)["function"]["parameters"]["properties"]) == ["sql"]
        assert parse_arguments('{"sql": "x"}', tool) == {"sql": "x"}
        for key in "db", "user":
            with pytest.raises(ValueError, match=f"no argument {key}"):
                parse_arguments({"sql": "x", key: "prod"}, tool)


def test_a_ready_schema_is_used_as_it_is():
    tool = ready(Order.model_json_schema())
    assert describe(tool)["function"] == tool.schema
    assert describe_tools({"ours": tool})[0]["function"] == tool.schema | {"name": "ours"}
    order = {"lines": [{"colour": "red"}]}
    assert parse_arguments(json.dumps(order), tool) == order
    with pytest.raises(ValueError, match=r"parent.lines\[0\].colour must match .*blue"):
        parse_arguments(order | {"parent": {"lines": [{"colour": "pink"}]}}, tool)
    for _level in range(40):
        order = {"lines": [{"colour": "red"}], "parent": order}
    with pytest.raises(ValueError, match="32 levels"):
        parse_arguments(order, tool)


def test_a_ready_schema_hides_the_options_that_it_leaves_out():
    def paint(colour: Colour, admin=False): ...

    tool = ready({"properties": {"colour": {"type": "string"}}}, paint)
    assert parse_arguments({"colour": "red"}, tool) == {"colour": Colour.RED}
    with pytest.raises(ValueError, match="no argument admin"):
        parse_arguments({"colour": "red", "admin": True}, tool)


@pytest.mark.parametrize(
    "rule",
    [
        {"unevaluatedProperties": False},
        {"minimun": 1},
        {"minimum": "1"},
        {"type": "int"},
        {"required": True},
        {"pattern": "("},
        {"$ref": "other.json#/x"},
        {"$ref": "#/$defs/absent"},
    ],
)
def test_a_keyword_that_cannot_be_checked_refuses_the_tool(rule):
    tool = ready({"properties": {"x": {"anyOf": [rule]}}})
    for use in describe, partial(parse_arguments, "{}"):
        with pytest.raises(TypeError, match="cannot be checked") as refusal:
            use(tool)
        assert next(iter(rule)) in str(refusal.value)


ATOMS = [None, True, False, 0, 1, 1.0, 1.5, 2, -3, "", "a", "ab", "é😀"]
KEYS = ["a", "b", "ab"]
TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"]


def any_value(random, depth=2):
    kind = random.randrange(4 if depth else 1)
    keys = random.sample(KEYS, random.randrange(4))
    if kind < 2:
        return random.choice(ATOMS)
    value = {key: any_value(random, depth - 1) for key in keys}
    return value if kind == 2 else list(value.values())


def any_schema(random, depth, references):
    if depth < 0:
        return random.random() < 0.7

    def one():
        return any_schema(random, depth - 1, references)

    makers = {
        "type": lambda: random.choice([random.choice(TYPES), random.sample(TYPES, 3)]),
        "enum": lambda: [any_value(random, 1) for _ in range(5)],
        "const": lambda: any_value(random, 1),
        "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf": (
            lambda: random.choice([0.5, 1, 2])
        ),
        "minLength maxLength minItems maxItems minProperties maxProperties": (
            lambda: random.randrange(3)
        ),
        "pattern": lambda: random.choice(["^a", "b"]),
        "uniqueItems": lambda: random.random() < 0.8,
        "required": lambda: random.sample(KEYS, 1),
        "dependentRequired": lambda: {"a": ["b"]},
        "items contains additionalProperties propertyNames not if then else": one,
        "allOf anyOf oneOf prefixItems": lambda: [one(), one()],
        "properties patternProperties dependentSchemas": lambda: {random.choice(KEYS): one()},
    } | ({"$ref": lambda: "#/$defs/a~1b"} if references else {})
    keywords = [(keyword, make) for names, make in makers.items() for keyword in names.split()]
    schema = {keyword: make() for keyword, make in random.sample(keywords, random.randrange(1, 5))}
    if "contains" in schema:
        schema[random.choice(["minContains", "maxContains"])] = random.randrange(3)
    if "if" in schema:
        schema[random.choice(["then", "else"])] = one()
    return schema


def test_validation_agrees_with_the_jsonschema_package():
    random, verdicts = Random(0), []
    for _ in range(1000):
        schema = any_schema(random, 2, True) | {"$defs": {"a/b": any_schema(random, 1, False)}}
        require_checkable(schema)
        oracle = Draft202012Validator(schema)
        for value in [any_value(random) for _ in range(10)]:
            verdicts.append(fits(value, schema))
            assert verdicts[-1] == oracle.is_valid(value), (schema, value)
    assert 0.3 < sum(verdicts) / len(verdicts) < 0.8
