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
        "send": named[:1] in (["email"], ["write"]) and "email" in named,
        "weather": named[:1] == ["temperature"] and all(word.kind != "number" for word in words),
    }
    return asked | {concept for concept, holds in implied.items() if holds}


def _is_order(call: Call, asked: set[str]) -> bool:
    """A tool that changes something needs an order: not a question, and not a story."""
    tool, verb = call.tool, call.opening
    if has([verb, *call.before(verb)], "question", "yes_no") or verb.kind != "word":
        return False
    if call.words[0].plays("i", "my") and is_statement(call.words):
        return tool.action == "remember" and "remember" in asked
    own = {
        tool.action,
        *concepts_of(tool.words[:1]),
        *concepts_of(tool.words)[1:],
    } & lexicon.CHANGES
    if tool.action in lexicon.MAKES:
        own |= lexicon.MAKES | {"reminder"}
    if tool.action == "send" and "send" in asked:
        own |= {"email", "write"}
    # "A timer for 5 minutes" needs no verb, since it holds no text that could hide another.
    is_bare = tool.action in lexicon.MAKES and not tool.takes("text", "subject", "thing", "name")
    return verb.concept in own or (is_bare and verb.concept not in lexicon.ACTIONS)


def _is_wanted(call: Call, asked: set[str]) -> bool:
    tool, words = call.tool, call.words
    if tool.changes_things:
        return _is_order(call, asked)
    if tool.takes("query"):
        return call.opening.concept not in lexicon.CHANGES and not words[0].plays("not")
    # "Convert 5 to km" is not for a tool that starts from kilometres.
    # The tool's own verb may well change something: "do you water the plants?" is no order.
    if (
        words[0].plays("yes_no")
        and call.opening.concept == tool.words[0].concept
        and not tool.parameters
    ):
        return False
    if (
        call.opening is words[0]
        and words[0] not in call.used
        and has(words[1:2], "is")
        and not has(words, "question")
    ):
        return False  # "Recipes are boring"
    wanted, given = goals(words), goals(tool.words)
    return not is_statement(words) and not (wanted and given and wanted[-1] != given[0])


def _doubts(call: Call) -> tuple[int, ...]:
    """Among ready calls, prefer the tool that names most of the words, then the least special."""
    own = set(concepts_of(call.tool.words))
    named = {word.concept for word in call.words if word not in call.used} & own
    return len(call.unexplained), len(call.missing), call.tool.takes("query"), -len(named), len(own)
