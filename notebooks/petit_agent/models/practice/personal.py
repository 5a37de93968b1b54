"""What people say and ask about themselves: "I work at Acme", « Où est-ce que je travaille ? »."""

from itertools import dropwhile

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.words import Words, has, language_of, text_of

_FACTS = {language: lists["facts"] for language, lists in lexicon.LANGUAGES.items()}


def own_words(words: Words) -> Words:
    return list(dropwhile(lambda word: not word.plays("i", "my"), words))


def is_statement(words: Words) -> bool:
    """A sentence like "it is raining in Lyon" asks for nothing."""
    return words[0].plays("subject") and not has(words, "wish", "question")


def _key(subject: Words, words: Words) -> str:
    meaningful = [word for word in subject if word.concept]
    if len(meaningful) == 1 and meaningful[0].concept in _FACTS["en"]:
        return str(_FACTS[language_of(text_of(words))][meaningful[0].concept])
    return text_of(subject[subject.index(meaningful[0]) :]).lower() if meaningful else ""


def stated_fact(words: Words) -> tuple[str, str] | None:
    """The key and value in "my X is Y" or "I live in Y"."""
    own = [] if words[0].plays("question", "yes_no") else own_words(words)
    for i, word in enumerate(own):
        by_verb = word.concept in _FACTS["en"] and i <= 2 and own[0].plays("i")
        if by_verb or (word.plays("is") and own[0].plays("my")):
            value = own[i + 1 + has(own[i + 1 : i + 2], "place") :]
            key = _key(own[1 : i + by_verb], words)
            if key and value and not has(own, "question", "not", "and"):
                return key, text_of(value)
    return None


def asked_fact(words: Words) -> tuple[str, Words] | None:
    """The key in "what is my X" or "where do I live", and the words that name it."""
    own = own_words(words)
    subject = [word for word in own if word.concept]
    opening = [word for word in words[: -len(own)] if word.concept and not word.plays("question")]
    if not subject or stated_fact(words) or any(word.kind != "word" for word in subject):
        return None
    if own[0].plays("i") and (subject[1:] or subject[0].concept not in _FACTS["en"]):
        return None
    recalls = [word.concept for word in opening] == ["recall"]
    asks = not opening and has(words, "question", "tell")
    return (_key(subject, words), subject) if recalls or asks else None
