"""Give each part of the request a tool call, or a reason for having none."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.call import Call, Context
from petit_agent.models.practice.choose import choose, is_statement, unexplained
from petit_agent.models.practice.extract import extract
from petit_agent.models.practice.offer import Tool
from petit_agent.models.practice.parts import Part, is_negative, split
from petit_agent.models.practice.words import MAX_WORDS, Word, Words, concepts_of, has, read

MAX_PARTS = 20
_MAX_JOINED = 10
_MAX_REPEATS = 10
_GLANCE = 300  # characters read of a text that is only context


@dataclass
class Step:
    words: Words
    call: Call | None = None
    waits: bool = False  # it comes after "then"
    forbidden: bool = False

    @property
    def ready(self) -> bool:
        return self.call is not None and not self.call.missing


def plan(
    request: str, tools: list[Tool], previous: list[str], last: Tool | None
) -> list[Step] | None:
    """The steps of a request, or None if it is too long. `last` gave the latest earlier result."""
    before = [read(text[:_GLANCE]) for text in previous]
    # What follows a colon may be a text to work on, however long, rather than more requests.
    if colon := re.search(r":\s|\n", request[:_GLANCE]):
        head, text = read(request[: colon.start()]), request[colon.end() :].strip()
        is_label = concepts_of(head[-1:]) == ["subject"]
        if text and text[0] not in '"«“' and not is_label:
            steps = _plan([*head, Word(text, " ", "quote", text)], tools, before, last)
            call = steps[-1].call if steps and steps[-1].ready else None
            if (
                call
                and call.tool.takes("text", "query", "subject", "any")
                and text in call.arguments.values()
            ):
                return steps
    words = read(request)
    if len(words) > MAX_WORDS or len(split(words)) > MAX_PARTS:
        return None
    steps = _plan(words, tools, before, last)
    return steps if any(step.call for step in steps) else _last_resort(steps, words, tools)


def _last_resort(steps: list[Step], words: Words, tools: list[Tool]) -> list[Step]:
    """A tool "for any question" takes what no other serves, even a bare "VPN"."""
    tool = next((each for each in tools if each.for_any_question and each.takes("query")), None)
    is_chat = not concepts_of(words) or has(words[:1], lexicon.THANKS)
    forbids = any(step.forbidden and lexicon.VERBS & set(concepts_of(step.words)) for step in steps)
    if not tool or is_chat or forbids or any(word.kind == "path" for word in words):
        return steps
    return [Step(words, extract(tool, words, Context(words, [])))]


def _plan(words: Words, tools: list[Tool], before: list[Words], last: Tool | None) -> list[Step]:
    steps: list[Step] = []
    parts = split(words)
    recent = _latest_call(before, tools)
    around = (before[-1] if before else []) + words
    earlier = [last] if last else []
    while parts:
        # After a part that gets no call, "it" and "the result" point at nothing.
        lost = bool(steps) and not steps[-1].ready and bool(concepts_of(steps[-1].words))
        context = Context(around, [] if lost else earlier[:])
        step, size = _longest_call(parts, tools, context)
        step.call = step.call or _same_tool_again(step.words, recent, context)
        found = [step] if step.call else _in_several_calls(step.words, tools, context) or [step]
        found[0].waits = parts[0].link == "then"
        for each in found:
            _hold_back(each, steps, parts[0].link, words)
            earlier += [each.call.tool] if each.call and each.ready else []
        steps += found
        recent, parts = found[-1].call, parts[size:]
    # "In Lyon, ..." was served after all, if another part took its words.
    used = {word for step in steps if step.call for word in step.call.used}
    return [s for s in steps if s.call or s.forbidden or not used.intersection(s.words)]


def _latest_call(requests: list[Words], tools: list[Tool]) -> Call | None:
    """What a bare "Lyon" would continue. A change only goes on if it was waiting for a value."""
    for words in reversed(requests):
        for part in split(words)[-1:]:
            if call := choose(part.words, tools, Context(words, [])):
                waiting = call.missing and words is requests[-1] and not is_negative(part.words)
                return call if waiting or not call.tool.changes_things else None
    return None


def _hold_back(step: Step, before: list[Step], link: str, request: Words) -> None:
    """Withdraw a call that the reader forbade, took back or made conditional."""
    call = step.call
    complains = is_statement(step.words) or (call and step.words[0] in call.used)
    if is_negative(step.words) and not complains:
        for other in before:  # "Delete it. No, don't!"
            same = (
                other.call
                and call
                and other.call.arguments == call.arguments
                and other.call.tool == call.tool
            )
            if (
                other.call
                and other.call.tool.changes_things
                and (same or not concepts_of(step.words))
            ):
                other.call, other.forbidden = None, True
        step.call, step.forbidden = None, bool(concepts_of(step.words))
    elif call and call.tool.changes_things:
        if before and before[-1].forbidden and link == "and":
            step.call, step.forbidden = None, True
        after_a_miss = link == "then" and before and not before[-1].ready
        if after_a_miss or has([word for word in request if word not in call.used], lexicon.IF):
            step.call = None


def _longest_call(parts: list[Part], tools: list[Tool], context: Context) -> tuple[Step, int]:
    """Join the parts that were one all along, as in "add 3 and 4". Returns how many it took."""
    best, size = Step(parts[0].words, choose(parts[0].words, tools, context)), 1
    start = context.around.index(parts[0].words[0])
    for count, part in enumerate(parts[1:_MAX_JOINED], 2):
        operates = part.words[0].concept in lexicon.OPERATIONS  # "take 10, then halve it"
        if best.ready if operates else _is_own_request(part, tools, context):
            break
        words = context.around[start : context.around.index(part.words[-1]) + 1]
        step = Step(words, choose(words, tools, context))
        takes_more = step.call and step.call.used.intersection(part.words)
        if step.ready and (takes_more or not (best.ready or operates)):
            best, size = step, count
    return best, size


def _is_own_request(part: Part, tools: list[Tool], context: Context) -> bool:
    first = part.words[0]
    if (
        part.link != "and"
        or first.plain in lexicon.OPENERS
        or first.concept in lexicon.VERBS - {"buy"}
    ):
        return True
    return Step(part.words, choose(part.words, tools, context)).ready


def _same_tool_again(words: Words, before: Call | None, context: Context) -> Call | None:
    """As in "and in Lyon?", or the bare answer to "which city?"."""
    if not before or before.tool.takes("text", "query", "key", "any"):
        return None
    call = extract(before.tool, words, context)
    bare = all(word in call.used or word.plain in lexicon.ELLIPSIS for word in words)
    return call if bare and call.used and not call.missing and not unexplained(call) else None


def _in_several_calls(words: Words, tools: list[Tool], context: Context) -> list[Step]:
    return _through_file(words, tools, context) or _repeated(words, tools, context)


def _through_file(words: Words, tools: list[Tool], context: Context) -> list[Step]:
    """To count the words in notes.txt, one tool opens the file and another gets its text."""
    paths = [word for word in words if word.kind == "path"]
    rest = [word for word in words if word.concept != "file"]
    opening = choose(paths, tools, context) if len(paths) == 1 and rest else None
    if not opening or opening.missing or is_negative(words):
        return []
    call = choose(rest, tools, replace(context, earlier=[*context.earlier, opening.tool]))
    if call and not call.missing and call.tool.takes("text", "any"):
        if not concepts_of(list(call.used)):
            return [Step(paths, opening), Step(words, call, waits=True)]
    elif concepts_of(rest)[:1] in (["summarize"], ["translate"], ["count"]):
        return [Step(paths, opening), Step(rest)]
    return []


def _repeated(words: Words, tools: list[Tool], context: Context) -> list[Step]:
    """As in "roll two dice" or "flip a coin 3 times"."""
    for number, unit in pairwise(words):
        if number.kind == "number" and number.plain in map(str, range(1, _MAX_REPEATS + 1)):
            rest = [word for word in words if word is not number and word.concept != "times"]
            call = choose(rest, tools, context) if rest else None
            by_chance = call and call.tool.concepts & {"roll", "random", "dice", "coin"}
            if call and by_chance and unit.concept in call.tool.core | {"times"}:
                return [Step(words, call) for _ in range(int(number.plain))]
    return []
