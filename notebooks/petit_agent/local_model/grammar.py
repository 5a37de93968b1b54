"""A grammar, in llama.cpp's GBNF, that lets a model write only a valid call or a plain answer."""

import json
from typing import Any

OPEN, CLOSE = "<tool_call>", "</tool_call>"
MAX_DEPTH = 8

# Spacing is fixed, so that a small model cannot get lost in white space.
JSON_RULES = r"""
value ::= string | number | boolean | null | array | object
integer ::= "-"? ("0" | [1-9] [0-9]{0,17})
number ::= integer ("." [0-9]{1,17})? ([eE] [-+]? [0-9]{1,2})?
boolean ::= "true" | "false"
null ::= "null"
array ::= "[" (value (", " value)*)? "]"
object ::= "{" (string ": " value (", " string ": " value)*)? "}"
"""
# Neither an answer nor a string holds "<tool", so that a call is either whole or absent.
CHARACTERS = '[^<{0}] | begun* "<" ([^<t{0}] | "t" ([^<o{0}] | "o" ([^<o{0}] | "o" [^<l{0}])))'
ESCAPED_IN_JSON = r'"\\\x00-\x1F'
TEXT_RULES = rf"""
begun ::= "<" ("t" ("o" "o"?)?)?
answer ::= ({CHARACTERS.format("")})+ begun*
string ::= "\"" ({CHARACTERS.format(ESCAPED_IN_JSON)} | begun* escape)* begun* "\""
escape ::= "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{{4}})"""
TYPES = ("string", "integer", "number", "boolean", "null", "array", "object")


def reply_grammar(schemas: list[dict]) -> str:
    grammar = _Grammar()
    calls = [
        _literal(f'{{"name": {_json(tool["name"])}, "arguments": ')
        + f' {grammar.members(tool.get("parameters") or {}, 0)} "}}"'
        for tool in (schema["function"] for schema in schemas)
    ]
    start, end = _literal(OPEN + "\n"), _literal("\n" + CLOSE)
    top = [r'root ::= answer | call ("\n" call){0,3}', f"call ::= {start} {_either(calls)} {end}"]
    return "\n".join(top + grammar.rules) + TEXT_RULES + JSON_RULES


class _Grammar:
    def __init__(self) -> None:
        self.rules: list[str] = []

    def named(self, body: str) -> str:
        """A rule of its own, so that using it twice does not copy it."""
        name = f"rule-{len(self.rules)}"
        self.rules.append(f"{name} ::= {body}")
        return name

    def value(self, schema: Any, depth: int) -> str:
        """What it does not know allows any JSON: the dispatcher checks the arguments again."""
        if not isinstance(schema, dict) or depth > MAX_DEPTH:
            return "value"
        kind = schema.get("type")
        if schema.get("enum"):
            return _either([_literal(_json(option)) for option in schema["enum"]])
        if schema.get("anyOf"):
            return _either([self.value(option, depth + 1) for option in schema["anyOf"]])
        if kind and isinstance(kind, list):
            return _either([self.value(schema | {"type": each}, depth + 1) for each in kind])
        if kind == "array":
            item = self.named(self.value(schema.get("items"), depth + 1))
            return f'"[" ({item} (", " {item})*)? "]"'
        if kind == "object" and schema.get("properties"):
            return self.members(schema, depth)
        return kind if kind in TYPES else "value"

    def members(self, schema: dict, depth: int) -> str:
        """An object with its keys in the schema's order, the optional ones left out or not."""
        # Built from the last key, in two forms: as the first key written, and after another.
        first = later = '""'
        for key, rule in reversed((schema.get("properties") or {}).items()):
            member = self.named(f"{_literal(_json(key) + ': ')} {self.value(rule, depth + 1)}")
            if key in (schema.get("required") or ()):
                first, later = f"{member} {later}", f'", " {member} {later}'
            else:
                first, later = f"{member} {later} | {first}", f'(", " {member})? {later}'
            first, later = self.named(first), self.named(later)
        return f'"{{" {first} "}}"'


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


# On text that is JSON already, GBNF's escapes are JSON's.
_literal = _json


def _either(options: list[str]) -> str:
    return f"({' | '.join(options)})"
