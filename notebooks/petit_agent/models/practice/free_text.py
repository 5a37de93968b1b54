"""Arguments that have no shape of their own. Each could swallow any word, so each has bounds."""

from itertools import dropwhile, groupby, takewhile

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.call import Call, Later
from petit_agent.models.practice.offer import Parameter
from petit_agent.models.practice.personal import asked_fact, own_words, stated_fact
from petit_agent.models.practice.words import Word, Words, concepts_of, has, text_of

_LABELS = {"subject": {"subject"}, "text": {"content", "message", "text"}}
_MODIFIERS = lexicon.UNITS | lexicon.TONGUES | {"uppercase", "lowercase", "reverse", "sort"}
_MODIFIERS |= {"future", "past", "who", "where", "when", "times", "minimum", "maximum"}
_MAX_THING = 4


def _modifies(word: Word) -> bool:
    """Does the word change what is asked? Then it is no part of a value without quotes."""
    is_role = word.plays("modifier", "when", "not", "or", "unless") or word.plain in lexicon.MONTHS
    return is_role or word.concept in _MODIFIERS or word.kind in ("path", "url", "date", "clock")


def _names_the_tool(call: Call, word: Word) -> bool:
    return call.is_keyword(word) and word.concept in call.tool.vocabulary


def runs(call: Call) -> list[Words]:
    """The unbroken runs of words that nothing accounts for yet."""
    left = set(call.unexplained)
    groups = groupby(call.words, lambda word: word in left and word.kind == "word")
    return [list(run) for is_left, run in groups if is_left]


def names(call: Call) -> list[Words]:
    """Runs of capitalised words that do not open the sentence: New York, Aix-en-Provence."""
    found: list[Words] = [[]]
    for i, word in enumerate(call.words[1:], 1):
        capital = word.kind == "word" and word.text[0].isupper() and not word.is_filler
        bridges = word.plays("of") and found[-1] and text_of(call.words[i + 1 :])[:1].isupper()
        free = word not in call.used and not _names_the_tool(call, word) and not _modifies(word)
        if free and (capital or bridges or (found[-1] and word.gap == "-")):
            found[-1].append(word)
        else:
            found.append([])
    return [run for run in found if run]


def name(call: Call, parameter: Parameter) -> object:
    found = [[word] for word in call.free("quote")] or names(call)
    for run in [] if found else runs(call):  # without capitals: "in new york", "greet bob"
        before = call.before(run[0])
        prefix = [word for word in before[:1] if word.plays("place_prefix")]
        is_one = len(run) == 1 or run[0].plays("place_prefix") or all(w.gap == "-" for w in run[1:])
        is_place = "city" in parameter.concepts
        linked = has(before[len(prefix) : len(prefix) + 1], "place") or len(call.words) <= 2
        if is_one and linked and all(w.is_unknown and not _modifies(w) for w in run):
            found.append(prefix * is_place + run)
    if not found and "city" in parameter.concepts and parameter.required:
        # "Weather and restaurants in Lyon": the place is said once, in another part.
        around = Call(call.tool, call.context.around, call.context, used=set(call.words))
        places = [run for run in names(around) if has(around.before(run[0])[:1], "place")]
        return text_of(places[0]) if len(places) == 1 and not call.used else None
    return call.use(call.pick(parameter, found))


def _remainder(call: Call) -> Words:
    """The words left once those that ask for the tool are trimmed from both ends."""
    words, start, i = call.words, 0, 0
    seen: set[str] = set()
    for i, word in enumerate(words):  # A keyword met again belongs to the text.
        if word in call.used or (call.is_keyword(word) and word.concept not in seen | {"aside"}):
            start = i + 1
            seen.add(word.concept)
        elif not word.is_filler or word.plays("greeting") or (start and word.plays("thanks", "i")):
            break
    rest = words[start or i :]
    links = list(takewhile(lambda word: word.plays("link") or word.text == ":", rest))
    inside = [n for n, word in enumerate(links, 1) if word.plays("in")]
    rest = rest[inside[-1] if inside else len(links[:1]) :]
    while rest[1:] and rest[-1].plays("polite", "closing"):
        rest = rest[:-1]
    while rest and (rest[-1] in call.used or _names_the_tool(call, rest[-1])):
        if rest[-1] not in call.used and rest[-1].concept in seen - {"todo", "list"}:
            break
        rest = list(
            dropwhile(lambda w: w.is_filler and not w.plays("greeting", "thanks"), rest[-2::-1])
        )[::-1]
    return [] if call.used.intersection(rest) else rest


def _is_plain(call: Call, words: Words) -> bool:
    """Without quotes, a value holds nothing that could be an instruction or point elsewhere."""
    return not has(words, "joint", "and", "possessive", "question", "you") and not any(
        _modifies(word) or _names_the_tool(call, word) or word.kind == "symbol" for word in words
    )


def thing(call: Call, parameter: Parameter) -> object:
    """A dish, a room, a currency, a word."""
    shaped = [w for w in call.free("date", "email", "url") if w.concept in call.tool.vocabulary]
    if literals := call.free("quote", "code") or shaped:
        return call.use(literals[:1])
    if len(call.alike(parameter)) > 1:
        return call.use(call.pick(parameter, [run for run in runs(call) if len(run) == 1]))
    if parameter.kind != "word" and (named := names(call)):
        return call.use(call.pick(parameter, named))
    rest = list(dropwhile(lambda w: w.is_filler and not w.plays("greeting"), _remainder(call)))
    if not rest:
        return call.from_result(str) if parameter.required and call.refers_back else None
    is_short = len(rest) <= (1 if parameter.kind == "word" else _MAX_THING)
    is_adjective = call.after(rest[-1]) and concepts_of(rest) == ["aside"]
    only_words = all(word.kind == "word" and not word.plays("is", "i") for word in rest)
    if is_short and only_words and not is_adjective and parameter.required:
        return call.use(rest) if _is_plain(call, rest) else None
    return None


def key(call: Call, parameter: Parameter) -> object:
    fact = stated_fact(call.words) if call.tool.changes_things else asked_fact(call.words)
    if fact:
        call.use(own_words(call.words) if call.tool.changes_things else call.words)
    return fact[0] if fact else None


def value(call: Call, parameter: Parameter) -> object:
    fact = stated_fact(call.words)
    return fact[1] if fact else None


def query(call: Call, parameter: Parameter) -> object:
    if call.opening.concept not in ("search", "find"):
        return call.use(call.words)
    rest = call.free("quote")[:1] or _remainder(call)
    return call.use(rest) if not all(word.is_filler for word in rest) else None


def _labelled(call: Call, parameter: Parameter) -> Words:
    """What follows "subject" or "body", up to the next such label."""
    labels = [w for w in call.words[2:] if any(w.concept in each for each in _LABELS.values())]
    for label in (word for word in labels if word.concept in _LABELS[parameter.kind]):
        rest = list(dropwhile(lambda w: w.text in ":=" or w.plays("is"), call.after(label)))
        value = list(takewhile(lambda word: word not in labels, rest))
        if value != rest:
            value = list(dropwhile(lambda word: word.is_filler, value[::-1]))[::-1]
        if value and not call.used.intersection(value[:1]) and not value[0].plays("link"):
            call.use([label])
            return value[:1] if value[0].kind == "quote" else value
    return []


def _opening(text: str) -> str:
    return " ".join(text.split()[:8])


def subject(call: Call, parameter: Parameter) -> object:
    bodies = [call.arguments.get(each.name) for each in call.tool.parameters if each.kind == "text"]
    if not bodies:
        return (text if call.tool.action in lexicon.MAKES else thing)(call, parameter)
    if own := _labelled(call, parameter) or call.free("quote")[:1]:
        return call.use(own)
    if isinstance(bodies[0], Later):
        return Later(bodies[0].source, _opening)
    return _opening(bodies[0]) if isinstance(bodies[0], str) and parameter.required else None


def text(call: Call, parameter: Parameter) -> object:
    sends = call.tool.takes("email")
    if labelled := parameter.kind == "text" and sends and _labelled(call, parameter):
        return call.use(labelled)
    if quotes := call.free("quote"):
        is_subject = concepts_of(call.before(quotes[-1])[:2]) == ["subject"]
        return None if sends and is_subject else call.use(quotes[-1:] if sends else quotes[:1])
    if len(call.alike(parameter)) > 1:
        return thing(call, parameter)
    if call.tool.action == "remember" and call.words[0].plays("i", "my"):
        return call.use(call.words)
    rest = _remainder(call)
    named = set(concepts_of(rest)) - {"result"}
    is_empty = not named and all(
        w.concept or (w.is_filler and not w.plays("greeting", "thanks")) for w in rest
    )
    for source, tool in reversed(list(enumerate(call.context.earlier))):
        # A parameter named "summary", or "add the summary", takes what the summarizer gave.
        if (is_empty and tool.action in parameter.concepts) or named == {tool.action}:
            call.use(rest)
            return Later(source, str)
    if not parameter.required or is_empty:
        return call.from_result(str) if parameter.required and call.refers_back else None
    if call.tool.changes_things:  # It keeps the text as typed, times and numbers included.
        introduced = has(call.before(rest[0])[:1], "that") or not sends
        intact = not any(set(concepts_of([word])) in call.tool.topics for word in rest[1:-1])
        return call.use(rest) if introduced and intact else None
    # "The Bible" points to a text; "the cat sat on the mat" is one.
    points = has(rest[:1], "article", "reference") and len(rest) <= _MAX_THING
    has_verb = rest[0] is call.words[0] and rest[1:]  # "Render hello in Morse"
    is_doubtful = points or has_verb or has(rest, "of")
    return call.use(rest) if _is_plain(call, rest) and not is_doubtful else None
