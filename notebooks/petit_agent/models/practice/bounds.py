"""Where a value without quotes starts and ends, and what casts doubt on it."""

from itertools import dropwhile, pairwise, takewhile

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.call import Call
from petit_agent.models.practice.words import Word, Words, concepts_of, has

_MODIFIERS = lexicon.UNITS | lexicon.TONGUES | {"uppercase", "lowercase", "reverse", "sort"}
_MODIFIERS |= {"future", "past", "who", "where", "when", "times", "minimum", "maximum"}


def modifies(word: Word) -> bool:
    """Does the word change what is asked? Then it is no part of a value without quotes."""
    is_role = (
        word.plays("modifier", "manner", "when", "not", "or", "unless")
        or word.plain in lexicon.MONTHS
    )
    return is_role or word.concept in _MODIFIERS or word.kind in ("path", "url", "date", "clock")


def names_the_tool(call: Call, word: Word) -> bool:
    return call.is_keyword(word) and word.concept in call.tool.vocabulary


def _after_the_order(call: Call) -> Words:
    """What follows the words that ask for the tool. A second verb or keyword is the reader's."""
    start, i, seen = 0, 0, {"aside"}
    for i, word in enumerate(call.words):
        has_verb = seen & (lexicon.VERBS | {"reminder"})
        is_second_verb = word.concept in lexicon.VERBS - {"list"} and has_verb
        is_new = call.is_keyword(word) and word.concept not in seen and not is_second_verb
        is_courtesy = word.plain == "for me" or (word.plays("me") and word.gap == "-")
        if (
            word in call.used
            or is_new
            or (start == i > 0 and (is_courtesy or word.plays("naming")))
        ):
            start = i + 1
            seen.add(word.concept)
            call.used.update([word] * word.plays("naming"))
        elif not word.is_filler or word.plays("greeting") or (start and word.plays("thanks", "i")):
            break
    rest = call.words[start or i :]
    links = list(takewhile(lambda word: word.plays("link") or word.text == ":", rest))
    inside = [n for n, word in enumerate(links, 1) if word.plays("in")]
    return rest[inside[-1] if inside else len(links[:1]) :]


def remainder(call: Call) -> Words:
    """Without quotes, a value lies between the order and its end: "… to my list, please"."""
    rest = _after_the_order(call)
    opening = set(concepts_of(call.before(rest[0]))) - {"todo", "list"} if rest else set()
    end = len(list(dropwhile(lambda word: word.plays("polite", "closing"), rest[::-1])))
    labels = {each.name for each in call.tool.parameters} - set(concepts_of(call.tool.words[:2]))
    is_question = has(call.words[:1], "question", "yes_no", "inverted")
    kept = rest[:end] if is_question or not call.tool.takes("text", "subject") else rest
    while end and (
        (last := rest[end - 1]) in call.used
        or (names_the_tool(call, last) and last.concept not in opening)
    ):
        end -= 1
        for roles in (("article", "possessive"), ("of",), ("place", "joint"), ("is",)):
            end -= has(rest[:end][-1:], *roles) and rest[end - 1].is_filler
        kept, dropped = rest[:end], rest[end : rest.index(last)]
        has_article = has(dropped[:1], "article", "possessive") and not has(dropped, "of")
        is_object = has_article and not is_question  # "write a list"
        is_compound = (
            not dropped and last.concept in labels and call.used.isdisjoint(rest[end - 1 : end + 1])
        )
        if kept and (is_object or is_compound):  # "the meeting room"
            return []
    return [] if call.used.intersection(kept) or not kept or describes(call, kept) else kept


def describes(call: Call, words: Words) -> bool:
    """ "A happy song" and "a song by Queen" say what the value is like, not what it is."""
    before, after = call.before(words[0]), call.after(words[-1])
    if after and names_the_tool(call, after[0]) and has([*before[:1], *words], "indefinite"):
        return True
    told = any(a.plays("relation") and b.plays("article") for a, b in pairwise(call.tool.words))
    is_sought = call.tool.takes("query", "word") or call.tool.vocabulary & {
        "artist",
        "author",
        "query",
    }
    return has(before[:1], "relation") and not told and not is_sought


def is_plain(call: Call, words: Words) -> bool:
    """Without quotes, a value holds nothing that could be an instruction or point elsewhere."""
    return not has(words, "joint", "and", "possessive", "question", "you") and not any(
        modifies(word) or names_the_tool(call, word) or word.kind == "symbol" for word in words
    )
