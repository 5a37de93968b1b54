"""What people say and ask about themselves: "I work at Acme", « Où est-ce que je travaille ? »."""

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.words import Words, has, language_of, text_of

# The name of the fact that a verb states, so that storing it and asking for it use one key.
_KEYS = {
    "name": {"en": "name", "fr": "nom"},
    "employer": {"en": "employer", "fr": "employeur"},
    "home": {"en": "city", "fr": "ville"},
    "city": {"en": "city", "fr": "ville"},
}
_IS = ("is", "are", "est", "sont")
_BEFORE_VALUE = lexicon.PLACE_LINKS | {"chez", "dans", "en", *_IS}


def _after_first_person(words: Words) -> Words:
    starts = [i for i, word in enumerate(words) if word.plain in lexicon.FIRST_PERSON]
    return words[starts[0] :] if starts else []


def _key(words: Words, language: str) -> str:
    meaningful = [word for word in words if word.concept]
    if len(meaningful) == 1 and meaningful[0].concept in _KEYS:
        return _KEYS[meaningful[0].concept].get(language, meaningful[0].concept)
    return text_of(words[words.index(meaningful[0]) :]).lower() if meaningful else ""


def stated_fact(words: Words) -> tuple[str, str] | None:
    """The key and value in "my X is Y" or "I live in Y"."""
    if words[0].plain in lexicon.QUESTIONS:
        return None
    own = _after_first_person(words)
    for i, word in enumerate(own):
        by_verb = word.concept in _KEYS and i <= 2 and own[0].plain in ("i", "je", "j")
        if by_verb or (word.plain in _IS and own[0].plain not in ("i", "je", "j")):
            value = own[i + 1 :]
            value = value[1:] if value and value[0].plain in _BEFORE_VALUE else value
            key = _key(own[1 : i + by_verb], language_of(text_of(words)))
            if key and value and not has(value, lexicon.QUESTIONS | lexicon.NOT):
                return key, text_of(value)
    return None


def asked_fact(words: Words) -> tuple[str, Words] | None:
    """The key in "what is my X" or "where do I live", and the words that name it."""
    own = _after_first_person(words)
    meaningful = [word for word in own if word.concept]
    if not meaningful or stated_fact(words) or not has(words, lexicon.QUESTIONS | {"tell", "dis"}):
        return None
    if any(word.kind == "path" for word in words):
        return None
    if own[0].plain in ("i", "je", "j"):
        meaningful = [word for word in meaningful[:1] if word.concept in _KEYS]
    elif any(word.concept not in ("", "recall", "remember") for word in words[: -len(own)]):
        return None
    return (_key(meaningful, language_of(text_of(words))), meaningful) if meaningful else None
