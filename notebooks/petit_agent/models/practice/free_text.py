"""Arguments that have no shape of their own: a name, a thing, a query, a text."""

from itertools import dropwhile, pairwise, takewhile

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.call import Call, Later
from petit_agent.models.practice.offer import Parameter
from petit_agent.models.practice.personal import asked_fact, stated_fact
from petit_agent.models.practice.words import Word, Words, concepts_of, has, text_of

_LABELS = {"subject": {"subject"}, "text": {"content", "message", "text"}}
_FRAMING = {
    "text",
    "word",
    "content",
    "write",
    "find",
    "search",
    "convert",
    "count",
    "reminder",
    "translate",
}
_SPOKEN = lexicon.GREETINGS | lexicon.THANKS | {"i", "je", "j"}  # filler, except in a text
_LEADING = lexicon.LINKS | {":", "is", "are", "does", "with", "avec"}


def _capitalised(words: Words) -> list[Words]:
    """Runs of capitalised words that do not open a sentence: New York, Aix-en-Provence."""
    runs: list[Words] = []
    for before, word in pairwise(words):
        capital = word.kind == "word" and word.text[0].isupper() and word.text != "I"
        if runs and runs[-1][-1] is before and (capital or word.gap == "-"):
            runs[-1].append(word)
        elif runs and capital and word.gap == " " and before.plain in ("de", "of", "del"):
            joined = words[words.index(before) - 1] is runs[-1][-1]  # Rio de Janeiro
            runs.append([*runs.pop(), before, word] if joined else [word])
        elif capital and before.text not in ".?!\n":
            runs.append([word])
    # Celsius and Monday are capitalised too. Nice is a city.
    return [run for run in runs if run[1:] or lexicon.CONCEPTS.get(run[0].plain) in (None, "aside")]


def first_name(call: Call) -> Words:
    runs = (run for run in _capitalised(call.words) if not call.used.intersection(run))
    return next((run for run in runs if not all(map(call.is_keyword, run))), [])


def _after_links(words: Words, links: frozenset[str]) -> list[Words]:
    """Runs of unknown words that follow one of the links: « à la rochelle »."""
    runs = []
    for i, link in enumerate(words):
        if link.plain in links:
            rest = dropwhile(lambda word: word.plain in ("la", "le", "l", "the"), words[i + 1 :])
            runs.append(list(takewhile(lambda word: word.is_unknown or word.gap == "-", rest)))
    return [run for run in runs if run and run[0].is_unknown]


def name(call: Call, parameter: Parameter) -> object:
    unknown = [word for word in call.free("word") if word.is_unknown and not call.is_keyword(word)]
    linked = [run for run in _after_links(call.words, lexicon.PLACE_LINKS) if run[0] in unknown]
    if found := call.free("quote")[:1] or first_name(call) or next(iter(linked), []):
        return call.use(found)
    if "city" in parameter.concepts and parameter.required:
        # "Weather and restaurants in Lyon": the place is said once, in another part.
        around = call.context.around
        links = frozenset({"in", "a", "au", "to", "at", "visit", "visiting", "visite", "visiter"})
        places = [
            run for run in _capitalised(around) if around[around.index(run[0]) - 1].plain in links
        ]
        places = [run for run in places or _after_links(around, links) if run[0] not in call.used]
        before = [run for run in places if run[0] in call.words_before]
        if places and not (unknown and len(call.words) <= 3):
            return call.use(before[-1] if before else places[0])
    at_an_end = unknown and (unknown[-1] is call.words[-1] or len(call.words) == 2)
    return call.use(unknown) if at_an_end and len(unknown) == 1 else None


def thing(call: Call, parameter: Parameter) -> object:
    """A dish, a room, a currency: a run of words that say nothing about the tool."""
    if quotes := call.free("quote", "code"):
        return call.use(quotes[:1])
    runs: list[Words] = [[]]
    for word in call.words:
        links = word.plain in ("to", "into", "en", "vers", "from", "in", "and", "et")
        if links or word in call.used or call.is_keyword(word) or word.concept in _FRAMING:
            runs.append([])
        elif word.concept or runs[-1] or word.kind == "number":
            runs[-1].append(word)
    runs = [_trim_end(run) for run in runs if run]
    alone = sum(each.kind == "thing" for each in call.tool.parameters) == 1
    if found := first_name(call) or (runs[-1 if alone else 0] if runs else []):
        return call.use(found) if len(found) <= 5 else None
    return call.from_result(str) if parameter.required and call.refers_back else None


def _trim_end(words: Words) -> Words:
    def idle(word: Word) -> bool:
        in_compound = word.gap == "-" and word.plain in lexicon.ENGLISH  # follow-up, not est-il
        return word.is_filler and word.plain not in _SPOKEN and not in_compound

    return list(dropwhile(idle, words[::-1]))[::-1]


def key(call: Call, parameter: Parameter) -> object:
    if fact := stated_fact(call.words) or asked_fact(call.words):
        call.use(call.words)
        return fact[0]
    return None if call.tool.takes("value") else text(call, parameter)


def query(call: Call, parameter: Parameter) -> object:
    if call.tool.action == "recall" and (asked := asked_fact(call.words)):
        call.use(call.words)
        return text_of(asked[1])
    if concepts_of(call.words)[:1] not in (["search"], ["find"], ["recall"]):
        return call.use(call.words)
    found = text(call, parameter)
    if found is None and call.refers_back:  # "Bats are blind. Can you check that?"
        claim = _trim_end(call.words_before)[::-1]
        return call.use(list(takewhile(lambda word: word.text not in ".?!\n", claim))[::-1])
    return found


def labelled(call: Call, parameter: Parameter) -> object:
    """What follows "subject" or "body", up to the next such label."""
    labels = [
        word for word in call.words[2:] if any(word.concept in each for each in _LABELS.values())
    ]
    for label in labels:
        if label.concept in _LABELS[parameter.kind]:
            rest = list(dropwhile(lambda word: word.plain in (":", "=", "is"), call.after(label)))
            if rest and rest[0].kind == "quote":
                return call.use([label]) and call.use(rest[:1])
            value = list(
                takewhile(
                    lambda word: (
                        word not in labels and word.kind in ("word", "number", "symbol", "code")
                    ),
                    rest,
                )
            )
            if value and call.tool.takes("subject") and value[0].plain not in lexicon.LINKS:
                return call.use([label]) and call.use(
                    _trim_end(value) if len(value) < len(rest) else value
                )
    return None


def _opening(text: str) -> str:
    return " ".join(text.split()[:8])


def subject(call: Call, parameter: Parameter) -> object:
    bodies = [call.arguments.get(each.name) for each in call.tool.parameters if each.kind == "text"]
    if not bodies:
        return text(call, parameter)
    if own := call.free("quote")[:1] or _trim_end(_remainder(call)):
        return call.use(own)
    if isinstance(bodies[0], Later):
        return Later(bodies[0].source, _opening)
    return _opening(bodies[0]) if isinstance(bodies[0], str) else None


def text(call: Call, parameter: Parameter) -> object:
    if quotes := call.free("quote"):
        return call.use(quotes[-1:] if call.tool.takes("subject") else quotes[:1])
    rest = _remainder(call)
    for source, tool in reversed(list(enumerate(call.context.earlier))):
        if tool.action in parameter.concepts and tool.name != call.tool.name:
            call.use(rest)  # a parameter named "summary" takes what the summarizer gave
            return Later(source, str)
        named = concepts_of(rest)  # "add the summary to my list"
        if named and len(rest) <= 3 and tool.core.issuperset(named):
            call.use(rest)
            return Later(source, str)
    if not parameter.required and call.used:
        return None
    if call.tool.action == "remember" and call.words[0].plain in lexicon.FIRST_PERSON:
        return call.use(call.words)
    results = {"result"}.union(*(tool.core for tool in call.context.earlier))
    own = [word for word in rest if not word.is_filler and word.concept not in results]
    if not own and not has(rest, _SPOKEN):
        call.use(rest)
        return call.from_result(str)
    if "word" in parameter.concepts and len(rest) > 2 and has(rest[-2:-1], lexicon.LINKS):
        return call.use(rest[-1:])
    return call.use(rest)


def _remainder(call: Call) -> Words:
    """The words left once those that ask for the tool are trimmed from both ends."""
    start, seen = _opening_end(call, 0)
    end = _closing_start(call, start, seen)
    inside = [i for i in range(start, end) if call.is_keyword(call.words[i])]
    if inside and not seen and end == len(call.words):  # "quickly reverse hello"
        start, seen = _opening_end(call, inside[0])
        end = _closing_start(call, start, seen)
    return [word for word in call.words[start:end] if word not in call.used]


def _opening_end(call: Call, first: int) -> tuple[int, set[str]]:
    """Skip "could you count the words in". A keyword met again belongs to the text."""
    start, seen = None, set()
    for i, word in enumerate(call.words[first:], first):
        asks = call.is_keyword(word) or word.concept in _FRAMING
        if word in call.used or (asks and word.concept not in seen):
            start = i + 1
            seen.add(word.concept)
        elif not word.is_filler or (
            word.plain in _SPOKEN and (start or word.plain in lexicon.GREETINGS)
        ):
            break
    if start is None:
        return i, seen
    links = list(takewhile(lambda word: word.plain in _LEADING | lexicon.THERE, call.words[start:]))
    # "Add a plant" keeps its article, and "that it is true" all but "that".
    last = max((i + 1 for i, word in enumerate(links) if word.plain in ("in", "dans")), default=0)
    return start + (last or has(links[:1], _LEADING)), seen


def _closing_start(call: Call, start: int, seen: set[str]) -> int:
    """Drop "to my to-do list, please"."""

    def closes(word: Word) -> bool:
        again = word.concept in seen and word.concept not in ("todo", "list")
        named = word.concept in call.tool.core | {"content"} and word.kind == "word"
        described = call.is_keyword(word) and word.concept not in lexicon.HARMLESS - {"list"}
        return word in call.used or ((named or described) and not again)

    end = len(call.words)
    while end > start and call.words[end - 1].plain in lexicon.CLOSINGS:
        end -= 1
    while end > start and closes(call.words[end - 1]):
        end = start + len(_trim_end(call.words[start : end - 1]))
    return end
