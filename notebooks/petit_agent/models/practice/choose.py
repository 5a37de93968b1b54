"""Choose the tool whose name and description best match one part of the request, or none."""

import re
from itertools import pairwise

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.arithmetic import find_code, find_expression, only_operation
from petit_agent.models.practice.call import Call, Context
from petit_agent.models.practice.extract import extract
from petit_agent.models.practice.offer import FREE_TEXT, Tool
from petit_agent.models.practice.personal import asked_fact, stated_fact
from petit_agent.models.practice.words import Words, concepts_of, has


def choose(words: Words, tools: list[Tool], context: Context) -> Call | None:
    """The best call for these words. It may still lack arguments."""
    asked = _asked_concepts(words, context)
    calls = [
        extract(tool, words, context)
        for tool in tools
        if asked and _is_about(tool, asked) and not _is_another_job(tool, asked, words)
    ]
    sure = [call for call in calls if _is_sure(call, asked)]
    if not sure and asked and _is_question(words, context):
        catch_alls = [tool for tool in tools if tool.for_any_question and tool.takes("query")]
        sure = [extract(tool, words, context) for tool in catch_alls]
    return max(sure, key=lambda call: _score(call, asked), default=None)


def _is_question(words: Words, context: Context) -> bool:
    mark = context.around[context.around.index(words[-1]) + 1 :][:1]
    asks = has(words[:1], lexicon.QUESTIONS | lexicon.MUSINGS) or has(mark, frozenset("?"))
    return asks and not any(word.kind == "path" for word in words)


def _topics(concepts: frozenset[str]) -> frozenset[str]:
    return concepts - lexicon.GENERIC - lexicon.VERBS


def _action(concepts: list[str]) -> str:
    verb = next((each for each in concepts if each in lexicon.VERBS), "")
    return verb if verb in lexicon.ACTIONS else ""


def _asked_concepts(words: Words, context: Context) -> list[str]:
    """The concepts that the words name, and those that they imply: 2+2 asks to calculate."""
    named = concepts_of(words)
    if found := find_expression(words, bool(context.earlier)):
        return [*named, "calculate", *only_operation(found[0])]
    if find_code(words):
        return [*named, "calculate"]
    if asked_fact(words) or (named[:1] == ["remember"] and words[0].plain in lexicon.MUSINGS):
        return ["recall", *(each for each in named if each != "remember")]
    if stated_fact(words) and words[0].plain in lexicon.FIRST_PERSON:
        return ["remember", *named]
    reminds = named[:1] == ["reminder"] and " " in next(w.plain for w in words if w.concept)
    if reminds or (has(words[:1], lexicon.PUT) and "todo" in named):
        return ["add", *named, "todo"]
    if _action(named):
        return named
    if named[:1] == ["email"] and words[0].kind == "word":  # "email Ana"
        return ["send", *named]
    if _wants_contents(words, named):
        return [*named, "read"]
    if words[-1].plain == "mean" and words[0].plain == "what":
        return ["define", *named[:-1]]
    if len(lexicon.CURRENCIES.intersection(named)) > 1:
        return [*named, "currency"]
    if "temperature" in named and not any(word.kind == "number" for word in words):
        return [*named, "weather"]
    return named


def _wants_contents(words: Words, named: list[str]) -> bool:
    """ "Show notes.txt" and "which version is in package.json" do; "what is Node.js" does not."""
    if not any(word.kind == "path" for word in words) or "count" in named:
        return False
    if has(words[:2], lexicon.MUSINGS):
        return has(words, lexicon.INSIDE) or "content" in named
    return set(named) <= lexicon.GENERIC | {"search"}


def _is_about(tool: Tool, asked: list[str]) -> bool:
    """Is there enough in common? A shared "find" or "count" is not enough."""
    shared = tool.concepts.intersection(asked)
    takes_anything = tool.takes(*FREE_TEXT)
    if tool.takes("expression") and "calculate" in shared:
        return True
    if tool.action in ("remember", "recall", "summarize", "translate") and tool.action in asked:
        return True
    if _topics(tool.core):
        return bool(_topics(shared)) or (tool.action in shared and not takes_anything)
    if tool.takes("query") and shared & tool.core & {"doc", "web"}:
        return True
    if _topics(shared) and (tool.takes("query") or not takes_anything):
        return True
    if (tool.core | {tool.action}) & lexicon.VERBS & shared:
        return True
    return len(tool.core & shared) >= (
        2 if (takes_anything or tool.action) and len(tool.core) > 1 else 1
    )


def _orders_it(tool: Tool, asked: list[str], words: Words) -> bool:
    """A tool that changes something needs an order: not a question, and not a story."""
    verbs = [word for word in words if word.concept in lexicon.VERBS]
    if words[0].plain in lexicon.MUSINGS | lexicon.WHETHER:
        return False
    if verbs and re.search(r"(ed|sent|wrote|ée?s?)$", verbs[0].text.removesuffix("ée")):
        return False
    action = _action(asked)
    if not action:  # the verb may be missing from the lexicon, yet be in the tool's name
        mild = tool.action in lexicon.MAKES or tool.action not in tool.core
        return mild and asked[0] in _topics(tool.core) and not has(words, lexicon.INQUIRY)
    writes = lexicon.MAKES | ({"remember"} if tool.takes("path") else set())
    pair = {action, tool.action}
    return len(pair) == 1 or pair <= writes or (action, tool.action) == ("write", "send")


def _is_another_job(tool: Tool, asked: list[str], words: Words) -> bool:
    """Does the request want something close to what the tool does, but different?"""
    action = _action(asked)
    if tool.takes("query") and not tool.action:
        return action == "remember" and "remember" in concepts_of(words)
    if tool.changes_things:
        if not _orders_it(tool, asked, words):
            return True
    elif action and action not in tool.concepts | {tool.action}:
        # "Write it backwards" and "what is my IMC" fit a tool that has no action of its own.
        loose = action in lexicon.MAKES | {"recall"} or action not in concepts_of(words)
        loose |= action == "translate" and tool.takes("text")  # into Morse
        if tool.action or not loose:
            return True
    for group in lexicon.RIVALS:
        wanted = [each for each in asked if each in group]
        wanted = [each for each in wanted if each != "word"] or wanted
        own = tool.core if tool.takes("expression") else tool.concepts
        if wanted and group & own and wanted[0] not in tool.concepts:
            return True
    # "70 Fahrenheit" is not for a tool that converts *to* Fahrenheit.
    measures = [word for word in words if word.concept != "temperature"]
    units = [unit.concept for number, unit in pairwise(measures) if number.kind == "number"]
    return bool(tool.target) and tool.target in units


def is_statement(words: Words) -> bool:
    """A sentence like "I love the weather here" asks for nothing."""
    asks = has(words, lexicon.WISHES) or has(words[1:], lexicon.MUSINGS)
    return words[0].plain in lexicon.SUBJECTS and not asks


def unexplained(call: Call) -> Words:
    """The meaningful words that neither the tool nor its arguments account for."""
    known = call.tool.vocabulary
    if "define" in known:
        known |= {"average"}  # "mean"
    if call.tool.takes("id"):
        known |= {"number"}
    if call.tool.action != "delete":
        known |= lexicon.HARMLESS
    left = [word for word in call.words if word not in call.used and not word.is_filler]
    return [word for word in left if word.kind != "word" or word.concept not in known]


def _is_sure(call: Call, asked: list[str]) -> bool:
    """Words left over are the sign of another question: "what time does the shop close"."""
    tool, left = call.tool, unexplained(call)
    if is_statement(call.words) and not tool.takes("query") and tool.action != "remember":
        return False
    if tool.takes("text", "any") and has(call.words[:1], lexicon.CURIOSITY):
        return False  # "who invented Morse code" gives no text to encode
    if tool.changes_things and has(call.free("word"), lexicon.NOT):
        return False
    names_a_file = any(word.kind == "path" for word in call.words)
    if names_a_file and tool.takes(*FREE_TEXT) and not tool.takes("path", "query"):
        return tool.changes_things and not left  # else the text is in a file that it cannot open
    if not left or (tool.action == "recall" and asked_fact(call.words)):
        return True
    if tool.action == "delete" or any(word.kind != "word" for word in left):
        return False
    if _topics(tool.core) - set(asked):
        return False
    if tool.takes("expression"):
        # 1914-1918, 24/7 and "half past six" are sums only when nothing else is said.
        signs = {word.concept or word.text for word in call.used if word.kind != "number"}
        doubtful = signs <= {"-", "/", "add", "half", "third", "quarter", "double", "square"}
        return not doubtful and len(left) <= 2 and all(w.is_unknown for w in left)
    return len(left) < len(tool.concepts.intersection(asked)) + len(call.arguments)


def _score(call: Call, asked: list[str]) -> float:
    """A word of the name counts twice as much as one of the description, a generic word half."""
    core = call.tool.core | {call.tool.action} - {""}
    shared = (call.tool.concepts | core).intersection(asked)
    score = sum((1 + (each in core)) / (1 + (each in lexicon.GENERIC)) for each in shared)
    opens_the_request = asked[0] in core
    doubts = 2 * bool(call.missing) + len(unexplained(call)) + 0.1 * len(core - shared)
    return score + opens_the_request - doubts
