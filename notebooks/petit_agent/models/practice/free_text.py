"""Arguments that have no shape of their own. Each could swallow any word, so each has bounds."""

from itertools import dropwhile, groupby, pairwise, takewhile

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.bounds import (
    describes,
    is_plain,
    modifies,
    names_the_tool,
    remainder,
)
from petit_agent.models.practice.call import Call, Later
from petit_agent.models.practice.offer import Parameter
from petit_agent.models.practice.personal import asked_fact, own_words, stated_fact
from petit_agent.models.practice.words import Word, Words, concepts_of, has, read, text_of

_LABELS = {"subject": {"subject"}, "text": {"content", "message", "text"}}
_MAX_THING = 4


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
        free = word not in call.used and not names_the_tool(call, word) and not modifies(word)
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
        if is_one and linked and all(w.is_unknown and not modifies(w) for w in run):
            found.append(prefix * is_place + run)
    if not found and "city" in parameter.concepts and parameter.required:
        # "Weather and restaurants in Lyon": the place is said once, in another part.
        around = Call(call.tool, call.context.around, call.context, used=set(call.words))
        places = [run for run in names(around) if has(around.before(run[0])[:1], "place")]
        return text_of(places[0]) if len(places) == 1 and not call.used else None
    return call.use(call.pick(parameter, found))


def thing(call: Call, parameter: Parameter) -> object:
    """A dish, a room, a currency, a word."""
    shaped = [w for w in call.free("date", "email", "url") if w.concept in call.tool.vocabulary]
    if literals := call.free("quote", "code") or shaped:
        return call.use(literals[:1])
    if len(call.alike(parameter)) > 1:
        lone = [run for run in runs(call) if len(run) == 1]
        return call.use(
            call.pick(parameter, [run for run in lone if not has(call.before(run[0])[:1], "me")])
        )
    is_title = parameter.kind == "subject"
    if is_title and has(call.words, "indefinite") and not has(call.words, "naming"):
        return None  # « un livre de Zola »
    if parameter.kind != "word" and (named := names(call)):
        return call.use(call.pick(parameter, [run for run in named if not describes(call, run)]))
    rest = remainder(call)
    if not is_title:  # whose article may be its own
        rest = list(dropwhile(lambda word: word.is_filler and word.plays("article", "place"), rest))
    if all(word.is_filler and not word.plays("greeting") for word in rest):
        return call.from_result(str) if parameter.required and call.refers_back else None
    is_short = len(rest) <= (1 if parameter.kind == "word" else _MAX_THING)
    is_adjective = call.after(rest[-1]) and concepts_of(rest) == ["aside"]
    only_words = all(word.kind == "word" and not word.plays("is", "i") for word in rest)
    is_whole = not any(w.is_filler and not w.plays("greeting") for w in (rest[0], rest[-1]))
    if is_short and is_whole and only_words and not is_adjective and parameter.required:
        return call.use(call.pick(parameter, [rest])) if is_plain(call, rest) else None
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
    rest = call.free("quote")[:1] or remainder(call)
    return call.use(rest) if not all(word.is_filler for word in rest) else None


def _labelled(call: Call, parameter: Parameter) -> Words:
    """What follows "subject" or "body", up to the next such label."""
    labels = [w for w in call.words[2:] if any(w.concept in each for each in _LABELS.values())]
    for label in (word for word in labels if word.concept in _LABELS[parameter.kind]):
        rest = list(dropwhile(lambda w: w.text in ":=" or w.plays("is"), call.after(label)))
        value = list(takewhile(lambda word: word not in labels, rest))
        if value != rest:
            value = list(dropwhile(lambda word: word.is_filler, value[::-1]))[::-1]
        if has(call.before(label)[:1], "indefinite") and rest == call.after(label):
            continue  # « un message drôle »
        if value and not call.used.intersection(value[:1]) and not value[0].plays("link"):
            call.use([label])
            return value[:1] if value[0].kind == "quote" else value
    return []


def subject(call: Call, parameter: Parameter) -> object:
    bodies = [call.arguments.get(each.name) for each in call.tool.parameters if each.kind == "text"]
    if not bodies:
        return (text if call.tool.action in lexicon.MAKES else thing)(call, parameter)
    if own := _labelled(call, parameter) or call.free("quote")[:1]:
        return call.use(own)
    is_needed = isinstance(bodies[0], str) and parameter.required
    return " ".join(str(bodies[0]).split()[:8]) if is_needed else None


def _runs_on(quote: Word) -> bool:
    """Nothing closes what follows "saying": it may have run into "and set a timer", or "please"."""
    said = read(quote.plain) if quote.text.removesuffix(quote.plain) not in ("", quote.text) else []
    orders = any(a.plays("and") and b.concept in lexicon.VERBS for a, b in pairwise(said))
    return orders or has(said[1:][-1:], "polite")


def text(call: Call, parameter: Parameter) -> object:
    sends = call.tool.takes("email") or call.tool.action in ("send", "publish")
    is_body = parameter.kind == "text" and (sends or call.tool.takes("subject"))
    if labelled := is_body and _labelled(call, parameter):
        return call.use(labelled)
    if quotes := call.free("quote"):
        is_subject = concepts_of(call.before(quotes[-1])[:2]) == ["subject"]
        if (is_body and is_subject) or _runs_on(quotes[-1]):
            return None
        return call.use(quotes[-1:] if is_body else quotes[:1])
    if call.tool.action == "remember" and call.words[0].plays("i", "my"):
        return call.use(call.words)
    rest = remainder(call)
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
    before = call.before(rest[0])
    # « Traduis à bientôt », "shout go away now": the word at the edge may belong to the text.
    follows_verb = (
        before[1:2] == [call.opening]
        and before[0].plays("place", "joint")
        and not before[0].plays("article")
    )
    if follows_verb or has(rest[:1], "me") or has(rest[1:][-1:], "polite", "closing"):
        return None
    if call.tool.changes_things:  # It keeps the text as typed, times and numbers included.
        introduced = has(before[:1], "that") or not sends
        # "Add two tasks", « ajoute une tâche urgente »: one word beside the tool's own is no text.
        beside = before[:1] if has(before[1:2], "indefinite") and not rest[1:] else []
        near = [*beside, *rest[1:], *call.after(rest[-1])[:1]]
        intact = not any(set(concepts_of([word])) in call.tool.topics for word in near)
        return call.use(rest) if introduced and intact else None
    # "The Bible" points to a text; "the cat sat on the mat" is one.
    points = has(rest[:1], "article", "reference") and len(rest) <= _MAX_THING
    has_verb = rest[0] is call.words[0] and rest[1:]  # "Render hello in Morse"
    is_doubtful = points or has_verb or has(rest, "of")
    is_bare = is_plain(call, [word for word in rest if word.plain != "you"])
    return call.use(rest) if is_bare and not is_doubtful else None
