"""Cut the request into parts, and give each part a tool call or a reason for having none."""

import re
from dataclasses import dataclass, replace

from petit_agent.practice import lexicon
from petit_agent.practice.choose import choose, is_forbidden, is_statement, unexplained
from petit_agent.practice.extract import Context, Extraction
from petit_agent.practice.offer import Tool
from petit_agent.practice.words import MAX_WORDS, Word, Words, concepts_of, has, read

MAX_CALLS = 20
_MAX_JOINED = 8


@dataclass
class Part:
    words: Words
    link: str  # what leads to it: "and", "then", or "." for a new sentence


@dataclass
class Step:
    words: Words
    call: Extraction | None = None
    waits: bool = False  # it comes after "then"
    forbidden: bool = False

    @property
    def ready(self) -> bool:
        return self.call is not None and not self.call.missing


def split(words: Words) -> list[Part]:
    parts = [Part([], ".")]
    for word in words:
        plain = word.plain if word.kind in ("word", "symbol") else ""
        link = "then" if plain in lexicon.THEN else "and" if plain in lexicon.AND else ""
        link = link or ("." if plain and plain in ".?!;:\n" else "")
        if link and parts[-1].words:
            parts.append(Part([], link))
        elif link == "then":
            parts[-1].link = link
        elif not link and (parts[-1].words or plain not in lexicon.GREETINGS | lexicon.POLITE):
            parts[-1].words.append(word)
    return [part for part in parts if part.words]


def _is_own_request(part: Part, tools: list[Tool], context: Context) -> bool:
    first = part.words[0]
    if part.link != "and" or first.plain in lexicon.QUESTIONS | lexicon.NOT | {
        "tell",
        "dis",
        "give",
        "donne",
    }:
        return True
    return (
        first.concept in lexicon.VERBS - {"buy"} | {"subtract", "multiply", "divide"}
        or Step([], choose(part.words, tools, context)).ready
    )


def _longest_call(parts: list[Part], tools: list[Tool], context: Context) -> tuple[Step, int]:
    """Join the parts that were one all along, as in "add 3 and 4". Returns how many it took."""
    best, size = Step(parts[0].words, choose(parts[0].words, tools, context)), 1
    start = context.around.index(parts[0].words[0])
    for count, part in enumerate(parts[1:_MAX_JOINED], 2):
        if _is_own_request(part, tools, context):
            break
        words = context.around[start : context.around.index(part.words[-1]) + 1]
        step = Step(words, choose(words, tools, context))
        if step.call and step.ready and (not best.ready or step.call.used.intersection(part.words)):
            best, size = step, count
    return best, size


def _same_tool_again(
    words: Words, before: Extraction | None, context: Context
) -> Extraction | None:
    """ "...and in Lyon?", or the bare answer to "which city?"."""
    if not before or not before.tool.parameters or before.tool.takes("text", "query", "key"):
        return None
    call = Extraction(before.tool, words, context)
    bare = all(
        word in call.used
        or word.plain in lexicon.PLACE_LINKS | {"what", "about", "of", "le", "the"}
        for word in words
    )
    return call if bare and call.used and not call.missing and not unexplained(call) else None


def _through_file(words: Words, tools: list[Tool], context: Context) -> list[Step]:
    """ "Count the words in notes.txt" takes two tools: one opens the file, one gets its text."""
    paths = [word for word in words if word.kind == "path"]
    rest = [word for word in words if word.kind != "path" and word.concept != "file"]
    opening = choose(paths, tools, context) if len(paths) == 1 and rest else None
    if not opening or opening.missing:
        return []
    call = choose(rest, tools, replace(context, earlier=[*context.earlier, opening.tool]))
    if not call or call.missing or not call.tool.takes("text") or concepts_of(list(call.used)):
        return []
    return [Step(paths, opening), Step(words, call, waits=True)]


def _plan(words: Words, tools: list[Tool], before: Words, last: Tool | None) -> list[Step]:
    steps: list[Step] = []
    parts = split(words)
    previous = [choose(part.words, tools, Context(before, [])) for part in split(before)[-1:]]
    recent = previous[0] if previous else None
    forbidding = False
    while parts:
        planned = [step.call.tool for step in steps if step.call and step.ready]
        # After a part that gets no call, "it" and "the result" point at nothing.
        broken = steps and not steps[-1].ready and not is_statement(steps[-1].words)
        context = Context(before + words, [] if broken else ([last] if last else []) + planned)
        step, size = _longest_call(parts, tools, context)
        step.call = step.call or _same_tool_again(step.words, recent, context)
        new = (not step.call and _through_file(step.words, tools, context)) or [step]
        new[0].waits = parts[0].link == "then"

        carried = (
            forbidding and parts[0].link == "and" and not has(step.words[:1], lexicon.QUESTIONS)
        )
        forbidding = is_forbidden(step.words) and not is_statement(step.words)
        for each in new:
            changes = each.call is not None and each.call.tool.changes_things
            if forbidding or (carried and changes):
                each.call, each.forbidden = None, True
            elif each.call and changes:
                conditions = [word for word in words if word not in each.call.used]
                if has(conditions, lexicon.IF) or (broken and each.waits):
                    each.call = None
        steps += new
        recent, parts = new[-1].call, parts[size:]
    return steps


def plan(
    request: str, tools: list[Tool], previous_request: str, last: Tool | None
) -> list[Step] | None:
    """The steps of a request, or None if it is too long. `last` gave the latest earlier result."""
    before = read(previous_request[:300])
    # What follows a colon may be a text to work on, however long, rather than more requests.
    if colon := re.search(r":\s", request[:300]):
        text = request[colon.end() :].strip()
        quote = Word(text, " ", "quote", text)
        quoted = read(text[:300])
        if text and not (quoted and quoted[0].kind == "quote"):
            steps = _plan([*read(request[: colon.start()]), quote], tools, before, last)
            call = steps[-1].call if steps and steps[-1].ready else None
            if call and call.tool.takes("text", "query") and text in call.arguments.values():
                return steps
    words = read(request)
    if len(words) > MAX_WORDS or len(split(words)) > MAX_CALLS:
        return None
    return _plan(words, tools, before, last)
