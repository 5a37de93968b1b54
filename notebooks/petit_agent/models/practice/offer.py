"""Read the tool schemas: what each tool is about, and what kind of value each parameter takes."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, dropwhile, groupby, pairwise, takewhile

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.words import Words, concepts_of, has, read

Concepts = frozenset[str]

# A concept in a parameter's name, or failing that in its description, gives its kind.
_KINDS = {
    **dict.fromkeys(["id", "phone", "postcode"], "id"),
    **dict.fromkeys(["expression", "calculate"], "expression"),
    **dict.fromkeys(["recipient", "email"], "email"),
    "subject": "subject",
    **dict.fromkeys(["content", "text", "sentence", "message", "memory", "todo"], "text"),
    **dict.fromkeys(["summarize", "fact", "reminder"], "text"),
    **dict.fromkeys(["file", "folder"], "path"),
    **{kind: kind for kind in ("word", "letter", "url", "date", "month", "time", "language")},
    **dict.fromkeys(["city", "country", "person", "name"], "name"),
    **{kind: kind for kind in ("number", "query", "key", "value")},
}
_ANY_QUESTION = re.compile(rf"\b({lexicon.PATTERNS['any_question']})\b[^,]*$", re.IGNORECASE)
_ON_TEXT = {"text", "word", "letter", "vowel", "reverse", "uppercase", "lowercase", "repeat"}
_ON_TEXT |= {"translate", "summarize", "remember", "write", "send"}


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    required: bool
    words: Words  # of its name, then of its description
    schema: dict

    @property
    def concepts(self) -> Concepts:
        return frozenset(concepts_of(self.words))

    def is_named(self, role: str) -> bool:
        return has(_name_words(self.name), role)


@dataclass(frozen=True)
class Tool:
    name: str
    summary: str  # the first sentence of its description
    words: Words  # of its name, then of its summary
    action: str  # one of lexicon.ACTIONS, or empty
    verb: str  # the one that opens its summary, unless it only asks for a result
    topics: list[Concepts]  # a request is about the tool if it names the whole of one of these
    forbidden: list[Concepts]  # and is not, if it names the whole of one of these
    vocabulary: Concepts  # all that its name, description and parameters account for
    for_any_question: bool  # its description says so, and lists no topics
    parameters: tuple[Parameter, ...]

    def takes(self, *kinds: str) -> bool:
        return any(parameter.kind in kinds for parameter in self.parameters)

    @property
    def changes_things(self) -> bool:
        return self.action in lexicon.CHANGES


@lru_cache(maxsize=1024)
def _words(text: str) -> Words:
    return read(text)


def _described(text: str) -> Words:
    """Without the examples: they are values, and must not pass for words that ask for the tool."""
    return _words(re.split(lexicon.PATTERNS["example"], text)[0])


def _name_words(name: str) -> Words:
    return _words(re.sub(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])", " ", name).lower())


def _telling(words: Words) -> Concepts:
    named = (word.concept for word in words if word.kind == "word" and word.text[1:])
    return frozenset(named) - lexicon.GENERIC - {""}


def _kind(words: Words, name: str, schema: dict, tool: Concepts) -> str:
    named = concepts_of(_name_words(name))
    is_binary = schema.get("type") == "boolean" or set(schema.get("enum", ())) == {"on", "off"}
    if is_binary and has(_name_words(name), "switch"):
        return "switch"
    if "enum" in schema:
        return "enum"
    if schema.get("type") in ("integer", "number"):
        return "id" if "id" in named else "number"
    if schema.get("type") in ("boolean", "array", "object"):
        return str(schema["type"])
    if name in lexicon.ROLES["to"] and "send" in tool:
        return "email"
    kinds = [kind for concept, kind in _KINDS.items() if concept in named]
    kind = [*kinds, *(_KINDS[each] for each in concepts_of(words) if each in _KINDS), ""][0]
    if kind == "number" and "type" in schema:  # in a string, it is passed as typed
        return "id"
    if kind in ("name", "") and "file" in tool:
        return "path"
    if kind in ("key", "value", "query", "text", "") and "recall" in tool:
        return "key"
    is_sought = kind in ("query", "text", "") and "search" in tool
    if is_sought or kind == "query" or (kind in ("key", "value") and "remember" not in tool):
        return "query" if (is_sought and kind) or tool & {"doc", "web", "query"} else "thing"
    if not kind and "calculate" in tool and tool <= lexicon.GENERIC | {"calculate"}:
        return "expression"
    return kind or ("text" if tool & _ON_TEXT else "thing" if "type" in schema else "number")


def _parameter(name: str, schema: dict, required: bool, tool: Concepts) -> Parameter:
    options = [each for each in schema.get("anyOf", []) if each.get("type") != "null"]
    schema = {**schema, **(options[0] if options else {})}
    if isinstance(schema.get("type"), list):
        schema["type"] = next((each for each in schema["type"] if each != "null"), "string")
    words = _name_words(name) + _described(schema.get("description") or "")
    return Parameter(name, _kind(words, name, schema, tool), required, words, schema)


def _allowed_and_forbidden(sentence: Words) -> tuple[Words, list[Concepts]]:
    """ "Give the time, not the date or the year" forbids two things."""
    allowed = list(takewhile(lambda word: not word.plays("not"), sentence))
    rest = sentence[len(allowed) :]
    denied = list(takewhile(lambda word: not word.plays("unless"), rest))
    exception = rest[len(denied) :]
    is_about_use = has(denied, "use")
    denied = [word for word in denied if not word.plays("not", "use")]
    if is_about_use and not _telling(denied) and not exception:  # "For sums, never use it"
        allowed, denied = [], allowed
    items = groupby(denied, lambda word: word.plays("or", "and") or word.text == ",")
    forbidden = [_telling(list(item)) for is_link, item in items if not is_link]
    return allowed + exception, [each for each in forbidden if each]


def _topics(
    name: Words,
    summary: Words,
    uses: Words,
    action: str,
    verb: str,
    parameters: tuple[Parameter, ...],
) -> list[Concepts]:
    """The ways to ask for a tool. Half of its name is not one: bread has no stock price."""
    kinds = {each.kind for each in parameters}
    taken = {concept for each in parameters for concept in concepts_of(_name_words(each.name))}
    topics = []
    for words in (name, summary):
        nouns = _telling(words) - lexicon.VERBS
        topics.append(nouns - taken or nouns or _telling(words) or frozenset(concepts_of(words)))
    sought = frozenset(concepts_of(name[1:]))
    if topics[0] <= {"find", "search"} and sought and "query" not in kinds:  # find_email
        topics[0] = sought | {"find"}
    own = _telling(name + summary[1:]) - lexicon.VERBS - lexicon.UNITS - taken
    topics += map(frozenset, combinations(own if action or not verb else (), 2))
    # Some words are enough alone.
    alone = {action} & {"remember", "recall", "summarize", "translate", "send", "play"}
    alone |= {"calculate"} if "expression" in kinds else set()
    alone |= {"weather", *(["doc", "web"] if "query" in kinds else [])} & set(
        concepts_of(name + summary)
    )
    alone |= set(goals(name + summary))
    if "name" in kinds:  # "the rating of Alien", for movie_rating
        alone |= _telling(name[-1:]) - taken - lexicon.VERBS - {"time", "date", "price"}
    alone |= {verb} - lexicon.VERBS - lexicon.UNITS - {"", "subtract"}  # "Encrypt a text"
    listed = list(dropwhile(lambda word: not word.plays("use"), uses))[1:]  # "Use it for rain"
    alone |= _telling(listed) - lexicon.VERBS - {"when"}
    return [each for each in topics if each] + [frozenset({each}) for each in alone]


def goals(words: Words) -> list[str]:
    """The units to convert to."""
    return [b.concept for a, b in pairwise(words) if a.plays("to") and b.concept in lexicon.UNITS]


def read_tool(schema: dict) -> Tool:
    function = schema.get("function", schema)
    sentences = re.split(r"(?<=[.!?;])\s+|\n\s*\n", (function.get("description") or "").strip())
    texts = [_described(sentences[0]), *map(_words, sentences[1:])]
    readings = [_allowed_and_forbidden(each) for each in texts]
    name, summary = _name_words(function["name"]), readings[0][0]
    uses = [word for allowed, _ in readings[1:] for word in allowed]

    about = frozenset(concepts_of(name + summary))
    # "Put a text in capitals" changes nothing: a summary only tells of the stronger actions.
    verbs = concepts_of(name)[:1] + [
        each for each in concepts_of(summary[:1]) if each not in lexicon.MAKES
    ]
    action = next((verb for verb in verbs if verb in lexicon.ACTIONS), "")
    if "memory" in about:
        action = "remember" if action in lexicon.CHANGES - {"delete"} else action or "recall"
    inputs = function.get("parameters") or function.get("input_schema") or {}
    hints = frozenset([*concepts_of(name), *concepts_of(summary)[:1], action]) - {""}
    if not _telling(name) & about.intersection(concepts_of(summary)):  # the name says nothing
        hints |= about
    parameters = tuple(
        _parameter(key, value, key in inputs.get("required", []), hints)
        for key, value in (inputs.get("properties") or {}).items()
    )
    kinds = {each.kind for each in parameters}
    if "expression" in kinds or (action in ("add", "write") and kinds <= {"number", "array"}):
        action = ""  # adding numbers changes nothing
    elif verbs[:1] == ["subtract"] and not kinds <= {"number", "array"}:
        action = "delete"
    elif "switch" in kinds:
        action = action or "start"

    opening = _telling(summary[:1]) - lexicon.ASKING if has(summary[1:2], "article") else set()
    verb = min(opening, default="")
    known = about.union(concepts_of(uses), {action}, *(each.concepts for each in parameters))
    known |= {lexicon.IMPLIES.get(each, each) for each in known}
    return Tool(
        name=function["name"],
        summary=" ".join(sentences[0].split()),
        words=name + summary,
        action=action,
        verb=verb,
        topics=_topics(name, summary, uses, action, verb, parameters),
        forbidden=[each for _, forbidden in readings for each in forbidden],
        vocabulary=known.union(*(lexicon.COVERS.get(each, ()) for each in known)) - {""},
        for_any_question="query" in kinds
        and any(_ANY_QUESTION.search(each) and not has(_words(each), "not") for each in sentences),
        parameters=parameters,
    )
