"""Choose the tool whose name and description best match one part of the request, or none."""

from petit_agent.practice import lexicon
from petit_agent.practice.arithmetic import OPERATIONS, find_code, find_expression
from petit_agent.practice.extract import Context, Extraction
from petit_agent.practice.offer import Tool
from petit_agent.practice.personal import asked_fact, stated_fact
from petit_agent.practice.words import Words, concepts_of, has


def _topics(concepts: frozenset[str]) -> frozenset[str]:
    return concepts - lexicon.GENERIC - lexicon.VERBS


def _action(concepts: list[str]) -> str:
    verb = next((each for each in concepts if each in lexicon.VERBS), "")
    return verb if verb in lexicon.ACTIONS else ""


def is_statement(words: Words) -> bool:
    """ "I love the weather here" asks for nothing."""
    asks = has(words, lexicon.WISHES) or has(words[1:], lexicon.MUSINGS)
    return words[0].plain in lexicon.SUBJECTS and not asks


def is_forbidden(words: Words) -> bool:
    """ "Don't delete it", « supprime pas »: a negation no later than just after the first verb."""
    first = next((i for i, word in enumerate(words) if word.concept), len(words))
    after = [word for word in words[first + 1 : first + 3] if word.plain in ("pas", "jamais")]
    return has(words[:first] + after, lexicon.NOT) and words[0].plain not in lexicon.MUSINGS


def asked_concepts(words: Words, context: Context) -> list[str]:
    """The concepts that the words name, after those that they imply: 2+2 asks to calculate."""
    concepts = concepts_of(words)
    if found := find_expression(words, bool(context.earlier)):
        signs = [
            sign
            for sign in OPERATIONS
            if sign in found[0].replace("**", "^" * 2) or sign == "**" and sign in found[0]
        ]
        return [*concepts, "calculate", *(OPERATIONS[sign] for sign in signs if len(signs) == 1)]
    if find_code(words):
        return [*concepts, "calculate"]
    if asked_fact(words):
        return ["recall", *(each for each in concepts if each != "remember")]
    if stated_fact(words) and words[0].plain in lexicon.FIRST_PERSON:
        return ["remember", *concepts]
    if any(word.kind == "path" for word in words) and not _action(concepts):
        if words[0].plain in lexicon.MUSINGS or set(concepts) <= lexicon.GENERIC - {"count"}:
            return [*concepts, "read"]
    if "email" in concepts[:1] and not _action(concepts):  # "email Ana"
        return ["send", *concepts]
    return concepts


def _is_about(tool: Tool, asked: list[str]) -> bool:
    """Is there enough in common? A shared "find" or "count" is not enough."""
    shared = tool.concepts.intersection(asked)
    if tool.takes("expression") and "calculate" in shared:
        return True
    if _topics(tool.core):
        return bool(_topics(shared)) or (tool.action in shared and not tool.takes("text"))
    if tool.takes("query") and _topics(shared):
        return True
    verbs = (tool.core | {tool.action}) & lexicon.VERBS
    if verbs & shared or (_topics(shared) and not tool.takes("text")):
        return True
    enough = 2 if tool.takes("text", "query") else 1
    return len(tool.core & shared) >= min(enough, len(tool.core) or 1)


def _is_other_job(tool: Tool, asked: list[str], words: Words) -> bool:
    """Does the request want something close to what the tool does, but different?"""
    action = _action(asked)
    if tool.takes("query") and not tool.action:
        return False
    if tool.changes_things:
        same = action == tool.action or {action, tool.action} <= lexicon.MAKES
        same |= action == "write" and tool.action == "send"
        # A verb may be missing from the lexicon, yet open the request and be in the tool's name.
        named = not action and tool.action in lexicon.MAKES and asked[0] in _topics(tool.core)
        if not (same or named) or words[0].plain in lexicon.MUSINGS:
            return True
    elif action and action not in tool.concepts and (tool.action or action not in lexicon.MAKES):
        if action not in ("recall", "remember") or tool.action:
            return True
    for group in lexicon.RIVALS:
        wanted = [each for each in asked if each in group]
        wanted = [each for each in wanted if each != "word"] or wanted
        if wanted and group & tool.core and wanted[0] not in tool.concepts:
            return True
    # "70 Fahrenheit" is not for a tool that converts *to* Fahrenheit.
    units = [
        concepts_of(words[i + 1 : i + 3]) for i, word in enumerate(words) if word.kind == "number"
    ]
    units = [
        unit
        for unit, word in zip(units, [w for w in words if w.kind == "number"], strict=True)
        if not has(words[words.index(word) + 1 :][:1], lexicon.LINKS | {"en", "into"})
    ]
    return any(
        [each for each in unit if each != "temperature"][:1] == [tool.target] for unit in units
    )


def unexplained(call: Extraction) -> Words:
    """The meaningful words that neither the tool nor its arguments account for."""
    known = call.tool.concepts.union(*(each.concepts for each in call.tool.parameters))
    if call.tool.action != "delete":
        known |= (
            lexicon.GENERIC | lexicon.MAKES | {"calculate", "convert", "roll", "search", "date"}
        )
    return [
        word
        for word in call.words
        if word not in call.used
        and (
            word.concept not in known and word.concept
            if word.kind == "word"
            else word.kind != "symbol"
        )
    ]


def _is_sure(call: Extraction, asked: list[str]) -> bool:
    tool, left = call.tool, unexplained(call)
    outside = [word for word in call.words if word not in call.used]
    if is_statement(call.words) and not (
        tool.takes("query", "expression") or tool.action == "remember"
    ):
        return False
    if tool.changes_things and has(outside, lexicon.NOT):
        return False
    if tool.takes("text") and not tool.takes("path") and tool.action not in lexicon.CHANGES:
        if any(word.kind == "path" for word in call.words):
            return False  # the text is in that file, which this tool cannot open
    if not left:
        return True
    if (
        tool.action == "delete"
        or _topics(tool.core) - set(asked)
        or any(word.kind != "word" for word in left)
    ):
        return False
    if tool.takes("expression"):
        signs = {word.text for word in call.used if word.kind != "number"}
        return (
            not signs <= {"-", "/"}
            and not any(word.concept in lexicon.CONCEPTS for word in left)
            and len(left) <= 2
            and not is_statement(call.words)
        )
    return len(left) < len(tool.concepts.intersection(asked)) + len(call.arguments)


def _score(tool: Tool, asked: list[str]) -> float:
    def weight(concept: str) -> float:
        return (2 if concept in tool.core else 1) * (0.5 if concept in lexicon.GENERIC else 1)

    opening = 1 if asked[0] in tool.core else 0
    return (
        sum(map(weight, tool.concepts.intersection(asked)))
        + opening
        - 0.1 * len(tool.core - set(asked))
    )


def choose(words: Words, tools: list[Tool], context: Context) -> Extraction | None:
    """The best call for these words. It may still lack arguments."""
    asked = asked_concepts(words, context)
    if not asked:
        return None
    fitting = [
        tool for tool in tools if _is_about(tool, asked) and not _is_other_job(tool, asked, words)
    ]
    calls = [Extraction(tool, words, context) for tool in fitting]
    sure = [call for call in calls if _is_sure(call, asked)]
    return max(
        sure, key=lambda call: _score(call.tool, asked) - 2 * bool(call.missing), default=None
    )
