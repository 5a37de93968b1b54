"""Choose the tool that one part of the request is about, and that accounts for most of it."""

from itertools import pairwise

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.arithmetic import find_code, find_expression
from petit_agent.models.practice.call import Call, Context
from petit_agent.models.practice.extract import extract
from petit_agent.models.practice.offer import Tool, goals
from petit_agent.models.practice.personal import asked_fact, is_statement, stated_fact
from petit_agent.models.practice.words import Words, concepts_of, has


def choose(words: Words, tools: list[Tool], context: Context) -> Call | None:
    """The best call for these words. It is made only if it is `ready`."""
    asked = asked_concepts(words, context)
    calls = [
        extract(tool, words, context)
        for tool in tools
        if any(topic <= asked for topic in tool.topics) and not forbids(tool, asked)
    ]
    for call in calls:
        if call.tool.action == "recall" and not call.tool.parameters and asked_fact(words):
            call.use(words)  # it returns every fact
    return min((call for call in calls if _is_wanted(call, asked)), key=_doubts, default=None)


def forbids(tool: Tool, asked: set[str]) -> bool:
    return any(topic <= asked for topic in tool.forbidden)


def asked_concepts(words: Words, context: Context) -> set[str]:
    """The concepts that the words name, and those that they imply: 2+2 asks to calculate."""
    named = concepts_of(words)
    asked = {*named, *(lexicon.IMPLIES.get(each, each) for each in named)}
    is_personal = bool(lexicon.PERSONAL & asked)
    # "What is Node.js?" does not ask for a file.
    paths = [b for a, b in pairwise([*words[:1], *words]) if b.kind == "path" and not a.plays("is")]
    implied = {
        "calculate": find_expression(words, bool(context.earlier)) or find_code(words),
        "recall": is_personal and asked_fact(words),
        "remember": is_personal and words[0].plays("i", "my") and stated_fact(words),
        "read": bool(paths) and not (lexicon.ACTIONS - {"set"} | {"count"}) & asked,
        "find": "search" in asked or has(words[:1], "question", "tell"),
        "send": named[:1] in (["email"], ["write"]) and "email" in named,
        "weather": named[:1] == ["temperature"] and all(word.kind != "number" for word in words),
    }
    return asked | {concept for concept, holds in implied.items() if holds}


def _is_question(call: Call) -> bool:
    return has([call.opening, *call.before(call.opening)], "question", "yes_no")


def _is_order(call: Call, asked: set[str]) -> bool:
    """A tool that changes something needs an order: not a question, and not a story."""
    tool, verb = call.tool, call.opening
    if _is_question(call) or verb.kind != "word":
        return False
    if call.words[0].plays("i", "my") and is_statement(call.words):
        return tool.action == "remember" and "remember" in asked
    own = tool.vocabulary & (lexicon.CHANGES | {"subtract"})
    if tool.takes("switch"):
        own |= {"start", "stop", "convert"}  # "turn it off"
    if tool.action in lexicon.MAKES:
        own |= lexicon.MAKES | {"reminder"}
    if tool.action == "send" and "send" in asked:
        own |= {"email", "write"}
    # "A timer for 5 minutes" needs no verb, since it holds no text that could hide another.
    is_bare = tool.action in lexicon.MAKES and not tool.takes("text", "subject", "thing", "name")
    return verb.concept in own or (is_bare and verb.concept not in lexicon.ACTIONS)


def _is_wanted(call: Call, asked: set[str]) -> bool:
    tool, words, opening = call.tool, call.words, call.opening
    frame = [word for word in words if word not in call.used]
    if tool.changes_things:
        return _is_order(call, asked) and not has(frame, "is")
    if opening.concept in lexicon.CHANGES - {"add"} and not call.is_keyword(opening):
        return False
    if tool.takes("query"):
        return not words[0].plays("not")
    # Its own verb may change something all the same: "have you watered the plants?" is no order.
    verb = next((word for word in frame if tool.verb and word.concept == tool.verb), None)
    if verb and verb.is_unknown and (verb is not opening or _is_question(call)):
        return False
    if (tool.verb and words[0].plays("yes_no")) or (verb and words[0].plays("circumstance")):
        return False
    asks = has(words, "question", "tell", "wish", "inverted") or opening.concept in lexicon.VERBS
    if is_statement(words) or (has(frame, "is") and not asks and not words[0].plays("yes_no")):
        return False
    # "Convert 5 to km" is not for a tool that starts from kilometres.
    wanted, given = goals(words), goals(tool.words)
    return not (wanted and given and wanted[-1] != given[0])


def _doubts(call: Call) -> tuple[int, ...]:
    """Among ready calls, prefer the tool that names most of the words, then the least special."""
    own = set(concepts_of(call.tool.words))
    named = {word.concept for word in call.words if word not in call.used} & own
    return len(call.unexplained), len(call.missing), call.tool.takes("query"), -len(named), len(own)
