"""Read the tool schemas: what each tool is about, and what kind of value each parameter takes."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.words import Words, concepts_of, has, read

# The concept in a parameter's name, or failing that in its description, gives its kind.
_KINDS = {
    "id": "id",
    "expression": "expression",
    "calculate": "expression",
    "recipient": "email",
    "email": "email",
    "subject": "subject",
    "content": "text",
    "text": "text",
    "message": "text",
    "word": "text",
    "letter": "letter",
    "memory": "text",
    "todo": "text",
    "summarize": "text",
    "fact": "text",
    "file": "path",
    "folder": "path",
    "url": "url",
    "date": "date",
    "city": "name",
    "country": "name",
    "person": "name",
    "name": "name",
    "language": "language",
    "number": "number",
    "query": "query",
    "key": "key",
    "value": "value",
}
_ANY_QUESTION = re.compile(r"\b(any|every|all|toutes?( les)?|chaque) questions?\b[^,]*$", re.I)
FREE_TEXT = ("text", "query", "thing", "any")
_ON_TEXT = {"text", "word", "letter", "vowel", "reverse", "uppercase", "lowercase", "repeat"}
_ON_TEXT |= {"translate", "summarize", "remember", "write", "send", "add"}


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    required: bool
    concepts: frozenset[str]
    schema: dict


@dataclass(frozen=True)
class Tool:
    name: str
    summary: str  # the first sentence of its description
    core: frozenset[str]  # the concepts of its name, or of its summary when the name says nothing
    concepts: frozenset[str]  # those of its name and its whole description
    vocabulary: frozenset[str]  # the same, with those of its parameters
    action: str  # one of lexicon.ACTIONS, or empty
    target: str  # "mile" for a tool that goes from kilometres to miles
    for_any_question: bool  # its description says so, and lists no topics
    parameters: tuple[Parameter, ...]

    def takes(self, *kinds: str) -> bool:
        return any(parameter.kind in kinds for parameter in self.parameters)

    @property
    def changes_things(self) -> bool:
        return self.action in lexicon.CHANGES and not self.takes("expression")


@lru_cache(maxsize=1024)
def _words(text: str) -> Words:
    return read(text)


def _name_words(name: str) -> Words:
    return _words(re.sub(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])", " ", name))


def _kind(name: str, schema: dict, tool: frozenset[str]) -> str:
    named = concepts_of(_name_words(name))
    if "enum" in schema:
        return "enum"
    if schema.get("type") in ("integer", "number"):
        return "id" if "id" in named else "number"
    if schema.get("type") in ("boolean", "array", "object"):
        return str(schema["type"])
    if name in ("to", "a") and tool & {"send", "email"}:
        return "email"
    described = concepts_of(_words(schema.get("description") or ""))
    kinds = [kind for concept, kind in _KINDS.items() if concept in named]
    kind = [*kinds, *(_KINDS[each] for each in described if each in _KINDS), ""][0]
    if kind in ("name", "") and "file" in tool:
        return "path"
    if kind in ("key", "value") and not tool & {"remember", "recall"}:
        kind = ""
    if kind in ("", "text", "subject") and tool & {"search", "recall"} and "remember" not in tool:
        return "query"
    if kind:
        return kind
    # The name says nothing, so the tool's own words decide.
    if "calculate" in tool and tool <= lexicon.GENERIC | {"calculate"}:
        return "expression"
    if "type" not in schema:
        return "any"
    return "text" if tool & _ON_TEXT or len(name) == 1 else "thing"


def _parameter(name: str, schema: dict, required: bool, tool: frozenset[str]) -> Parameter:
    options = [each for each in schema.get("anyOf", []) if each.get("type") != "null"]
    schema = {**schema, **(options[0] if options else {})}
    if isinstance(schema.get("type"), list):
        schema["type"] = next((each for each in schema["type"] if each != "null"), "string")
    concepts = concepts_of(_name_words(name) + _words(schema.get("description") or ""))
    return Parameter(name, _kind(name, schema, tool), required, frozenset(concepts), schema)


def _target(words: Words) -> str:
    links = [i for i, word in enumerate(words) if word.plain in ("to", "into", "en", "vers")]
    after = (
        [each for each in concepts_of(words[links[-1] :]) if each not in lexicon.GENERIC]
        if links
        else []
    )
    return after[0] if after else ""


def _action(concepts: list[str], about: frozenset[str]) -> str:
    verb = next((each for each in concepts if each in lexicon.VERBS), "")
    if "memory" in concepts and verb in lexicon.MAKES | {"update"}:
        return "remember"
    if about & {"memory", "recall"} and verb in ("", "read", "search") and "file" not in about:
        return "recall"
    return verb if verb in lexicon.ACTIONS else ""


def read_tool(schema: dict) -> Tool:
    function = schema.get("function", schema)
    sentences = re.split(r"(?<=[.!?;])\s+|\n\s*\n", (function.get("description") or "").strip())
    name, summary = _name_words(function["name"]), _words(sentences[0])
    # "Do not use it for the weather" must not attract questions about the weather.
    uses = [_words(each) for each in sentences[1:] if not has(_words(each)[:3], lexicon.NOT)]
    described = concepts_of(summary + [word for sentence in uses for word in sentence])
    named = [each for each in concepts_of(name) if len(each) > 1]
    telling = any(each in described or each in lexicon.CONCEPTS for each in named)
    core = named if telling or not described else concepts_of(summary)
    concepts = frozenset(named + described)

    leading = core[:1] + concepts_of(summary)[:1] + core
    action = _action(leading, frozenset(named + concepts_of(summary)))
    inputs = function.get("parameters") or function.get("input_schema") or {}
    about = frozenset([*leading, action])
    if "search" not in core and has(summary[:1], frozenset({"check", "verify", "verifie"})):
        about -= {"search"}  # "check whether..." describes a test, not a search
    parameters = tuple(
        _parameter(key, value, key in inputs.get("required", []), about)
        for key, value in (inputs.get("properties") or {}).items()
    )
    if [each.kind for each in parameters] == ["text", "text"] and not action:
        parameters = tuple(replace(each, kind="thing") for each in parameters)  # two to compare
    if action == "add" and all(each.kind in ("number", "any", "array") for each in parameters):
        action = ""  # adding numbers changes nothing
    return Tool(
        name=function["name"],
        summary=" ".join(sentences[0].split()),
        core=frozenset(core),
        concepts=concepts,
        vocabulary=concepts.union({action} - {""}, *(each.concepts for each in parameters)),
        action=action,
        target=_target(name) or _target(summary),
        for_any_question=any(map(_ANY_QUESTION.search, sentences)),
        parameters=parameters,
    )
