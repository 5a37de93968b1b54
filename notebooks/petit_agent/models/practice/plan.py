"""Cut a request into parts, and give each a tool call. One part without a call refuses them all."""

import re
from dataclasses import dataclass, replace

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.arithmetic import OPERATIONS
from petit_agent.models.practice.call import Call, Context
from petit_agent.models.practice.choose import asked_concepts, choose, forbids
from petit_agent.models.practice.extract import extract
from petit_agent.models.practice.offer import Tool
from petit_agent.models.practice.words import MAX_WORDS, Word, Words, concepts_of, has, read

MAX_PARTS = 20
_WORDY = ("text", "query", "key", "subject")  # values that may hold an "and"
_GLANCE = 300  # characters read of a text that is only context


@dataclass
class Step:
    words: Words
    link: str = "."  # what leads to it: "and", ",", "then", or "." for a new sentence
    call: Call | None = None

    @property
    def ready(self) -> bool:
        return self.call is not None and self.call.ready


def _split(words: Words) -> list[Step]:
    parts = [Step([])]
    for word in words:
        marks = {"&": "and", ",": ","} | dict.fromkeys(".?!;\n", ".")
        link = marks.get(word.text, "") if word.kind == "symbol" else ""
        link = next((role for role in ("then", "and") if word.plays(role)), link)
        if link and parts[-1].words:
            parts.append(Step([], link))
        elif link in ("then", "and") and parts[-1].link != "then":
            parts[-1].link = link
        elif not link and (parts[-1].words or not word.plays("greeting", "polite", "first")):
            parts[-1].words.append(word)
    return [part for part in parts if not all(word.is_filler for word in part.words)]


def plan(
    request: str, tools: list[Tool], previous: list[str], last: Tool | None
) -> list[Step] | None:
    """The steps of a request, or None if it is too long. `last` gave the latest earlier result."""
    before = [read(text[:_GLANCE]) for text in previous]
    # What follows a colon may be a text to work on, however long, rather than more requests.
    if colon := re.search(r":\s|\n", request[:_GLANCE]):
        head, text = read(request[: colon.start()]), request[colon.end() :].strip()
        if text and text[0] not in '"«“' and concepts_of(head[-1:]) != ["subject"]:
            steps = _plan([*head, Word(text, " ", "quote", text)], tools, before, last)
            call = steps[-1].call if all(step.ready for step in steps) else None
            takes_text = call and call.tool.takes("text", "query", "subject", "word")
            if call and takes_text and text in call.arguments.values():
                return steps
    words = read(request)
    if len(words) > MAX_WORDS or len(_split(words)) > MAX_PARTS:
        return None
    steps = _plan(words, tools, before, last)
    return steps if all(step.ready for step in steps) else _as_one_question(words, tools) or steps


def _as_one_question(words: Words, tools: list[Tool]) -> list[Step]:
    """A tool "for any question" takes the whole of a request that no other serves."""
    parts, context = _split(words), Context(words, [])
    orders = any(
        concepts_of(part.words)[:1] == [verb] for part in parts for verb in lexicon.CHANGES
    )
    if orders or has(words[:1], "not", "thanks") or any(word.kind == "path" for word in words):
        return []
    words = words[words.index(parts[0].words[0]) : words.index(parts[-1].words[-1]) + 1]
    asked = asked_concepts(words, context)
    tools = [tool for tool in tools if tool.for_any_question and not forbids(tool, asked)]
    return [Step(words, call=extract(tool, words, context)) for tool in tools[:1]]


def _plan(words: Words, tools: list[Tool], before: list[Words], last: Tool | None) -> list[Step]:
    steps: list[Step] = []
    parts, recent = _split(words), _latest_call(before, tools)
    context = Context((before[-1] if before else []) + words, [last] if last else [])
    while parts:
        step, size = _longest_call(parts, tools, context)
        if not step.ready and recent and (steps or recent.missing or step.link == "and"):
            step.call = _same_tool_again(parts, recent, context) or step.call
        found = [step] if step.ready else _through_file(step, tools, context) or [step]
        earlier = [each.call.tool for each in found if each.call]
        context = replace(context, earlier=context.earlier + earlier)
        steps += found
        recent, parts = found[-1].call, parts[size:]
    return steps


def _latest_call(requests: list[Words], tools: list[Tool]) -> Call | None:
    """What "and in Lyon?" would continue. A change only goes on if it was waiting for a value."""
    for words in reversed(requests):
        for part in _split(words)[-1:]:
            if (call := choose(part.words, tools, Context(words, []))) and not call.unexplained:
                waiting = call.missing and words is requests[-1]
                if call.missing and not waiting:  # it has had its value since
                    call.arguments |= dict.fromkeys(call.missing)
                return call if waiting or not call.tool.changes_things else None
    return None


def _longest_call(parts: list[Step], tools: list[Tool], context: Context) -> tuple[Step, int]:
    """Join the parts that were one all along, as in "add 3 and 4". Returns how many it took."""
    best, size = replace(parts[0], call=choose(parts[0].words, tools, context)), 1
    start = context.around.index(parts[0].words[0])
    for count, part in enumerate(parts[1:], 2):
        first = part.words[0]
        verb = next((word.concept for word in part.words if not word.is_filler), "")
        if first.concept in OPERATIONS and not best.ready:  # "take 10 and multiply it by 3"
            pass
        elif (
            part.link in (".", "then")
            or verb in lexicon.VERBS - {"buy"} | OPERATIONS
            or first.plays("question", "yes_no", "tell", "not")
            and concepts_of(part.words)
            or best.ready
            and first.concept in ("times", "minus")
            or replace(part, call=choose(part.words, tools, context)).ready
        ):
            break
        words = context.around[start : context.around.index(part.words[-1]) + 1]
        if (step := Step(words, best.link, choose(words, tools, context))).ready:
            best, size = step, count
    return best, size


def _same_tool_again(parts: list[Step], before: Call, context: Context) -> Call | None:
    """As in "and in Lyon?", or the bare answer to "which city?". Not in "Paris, Texas"."""
    words = parts[0].words
    links = [part.link for part in parts if part.link != ","]
    if not (links[:1] == ["and"] or before.missing) or before.tool.takes(*_WORDY):
        return None
    call = extract(before.tool, words, context)
    is_bare = all(word in call.used or word.is_filler for word in words) and call.used
    is_named = not words[0].is_unknown or words[0].text[0].isupper() or before.missing
    same = call.arguments.keys() == {*before.arguments, *before.missing}
    return call if is_bare and is_named and same and call.ready else None


def _through_file(step: Step, tools: list[Tool], context: Context) -> list[Step]:
    """To count the words in notes.txt, one tool opens the file and another gets its text."""
    paths = [word for word in step.words if word.kind == "path"]
    opening = choose(paths, tools, context) if len(paths) == 1 else None
    if not opening or not opening.ready:
        return []
    it = Word("", "", "word", "", "result")
    rest = [
        it if word in paths else word
        for word in step.words
        if word in paths or word.concept != "file"
    ]
    call = choose(rest, tools, Context(rest, [*context.earlier, opening.tool]))
    if call and call.ready and call.tool.takes("text") and not call.tool.changes_things:
        return [Step(paths, step.link, opening), Step(step.words, "then", call)]
    return []
