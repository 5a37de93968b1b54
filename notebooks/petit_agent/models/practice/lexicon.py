"""Each language's practice.toml, merged, and how their concepts relate in any language."""

import re
import unicodedata

from petit_agent.language import LANGUAGES as PUBLISHED
from petit_agent.language import language_data


def fold(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _entries(words: str) -> list[str]:
    return [word.replace("_", " ") for word in words.split()]


LANGUAGES = {code: lists for code in PUBLISHED if (lists := language_data(code, "practice"))}
# For each language, the concept of each word. That of filler is empty.
MEANINGS: dict[str, dict[str, str]] = {
    language: {
        word: concept
        for concept, words in {**lists["concepts"], "": lists["filler"]}.items()
        for word in _entries(words)
    }
    for language, lists in LANGUAGES.items()
}
_EXACT = {word: concept for meanings in MEANINGS.values() for word, concept in meanings.items()}
KNOWN = {fold(word): concept for word, concept in _EXACT.items()} | _EXACT

ROLES: dict[str, set[str]] = {}
PATTERNS: dict[str, str] = {}
NUMBERS: dict[str, int] = {}
MONTHS: dict[str, int] = {}
for _lists in LANGUAGES.values():
    for _role, _words in _lists["roles"].items():
        ROLES.setdefault(_role, set()).update(_entries(_words), _entries(fold(_words)))
    for _name, _pattern in _lists["patterns"].items():
        PATTERNS[_name] = f"{PATTERNS[_name]}|{_pattern}" if _name in PATTERNS else _pattern
    NUMBERS |= {word: n for n, word in enumerate(fold(_lists["units"]).split())}
    NUMBERS |= {word: 10 * n for n, word in enumerate(fold(_lists["tens"]).split(), 2)}
    NUMBERS |= {word.replace("_", " "): n for word, n in _lists["large"].items()}
    for _number, _month in enumerate(_lists["months"].split(), 1):
        MONTHS |= {_month: _number, fold(_month): _number}
PHRASES = {
    entry for entries in ({*KNOWN, *NUMBERS}, *ROLES.values()) for entry in entries if " " in entry
}

MAKES = _set("write create add set")
# A tool that does one of these runs only on an order.
CHANGES = MAKES | _set("""delete send remember cancel book move rename copy update buy start stop
    close lock unlock play ring transfer publish""")
ACTIONS = CHANGES | _set("read recall summarize translate")
# Ways to ask for any result, which a tool need not name.
ASKING = _set("search find convert calculate roll count list")
VERBS = ACTIONS | ASKING
# Too common in tool names to tell one tool from another.
GENERIC = _set("""file text content number result web doc query fact key value name person city id
    email message sms expression memory aside today random""")
PERSONAL = _set("name employer home city age birthday favorite cat dog")
TONGUES = _set("""english french spanish german italian portuguese japanese chinese dutch polish
    russian arabic korean greek""")

# Quantities, and their units. The first is understood where a tool names none ("-" if none is).
MEASURES = {
    _set("weight"): ["kg", "gram", "pound"],
    _set("height width length radius"): ["meter", "cm", "km", "mile", "foot", "inch"],
    _set("distance"): ["km", "meter", "mile"],
    _set("temperature"): ["celsius", "fahrenheit", "kelvin"],
    _set("duration"): ["-", "second", "minute", "time", "date", "week", "month", "year"],
    _set("age"): ["year"],
    _set("currency"): ["-", "euro", "dollar", "sterling", "yen"],
    _set("liter"): ["-", "liter", "gallon"],
}
UNITS = frozenset(unit for units in MEASURES.values() for unit in units) | {"percent"}
# To name the first is also to name the second.
IMPLIES = {
    **dict.fromkeys(["rain", "forecast"], "weather"),
    **dict.fromkeys(["celsius", "fahrenheit"], "temperature"),
    **dict.fromkeys(["euro", "dollar", "sterling", "yen"], "currency"),
    **{"reminder": "todo", "times": "multiply", "minus": "subtract", "side": "dice"},
    "where": "status",
}
# A tool that speaks of the first also accounts for the others.
COVERS = {
    "weather": _set("rain temperature"),
    "forecast": _set("future"),
    "city": _set("where"),
    "status": _set("where"),
    "id": _set("number"),
    "time": _set("when"),
    "date": _set("when"),
    "file": _set("content name"),
    "text": _set("word sentence content"),
    "letter": _set("word length"),
    "length": _set("letter"),
    "area": _set("multiply"),
    "multiply": _set("times"),
    "subtract": _set("minus"),
    "todo": _set("list reminder"),
    "email": _set("message"),
    "dice": _set("random"),
    "sms": _set("message"),
    "phone": _set("number"),
    "delivery": _set("send"),
    "delete": _set("subtract"),
}
