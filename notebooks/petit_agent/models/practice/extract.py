"""Find a tool's arguments in one part of the request, or point to an earlier result."""

import re
from collections.abc import Callable

from petit_agent.models.practice import free_text, lexicon
from petit_agent.models.practice.arithmetic import EARLIER, find_code, find_expression
from petit_agent.models.practice.call import Call, Context
from petit_agent.models.practice.offer import Parameter, Tool
from petit_agent.models.practice.quantities import (
    as_number,
    fill_numbers,
    is_timely,
    only_number,
    signed,
)
from petit_agent.models.practice.words import Words, concepts_of, has, read


def extract(tool: Tool, words: Words, context: Context) -> Call:
    call = Call(tool, words, context)
    for kind, reader in _READERS.items():
        if kind == "name":
            fill_numbers(call)
        parameters = [each for each in tool.parameters if each.kind == kind]
        for parameter in sorted(parameters, key=lambda each: not each.is_named("origin")):
            call.arguments[parameter.name] = reader(call, parameter)
    values = ((each.name, call.arguments.get(each.name)) for each in tool.parameters)
    call.arguments = {name: value for name, value in values if value is not None}
    return call


def _one_of(call: Call, parameter: Parameter, words: Words) -> str | None:
    return call.use(call.pick(parameter, [[word] for word in words]))


def _array(call: Call, parameter: Parameter) -> object:
    item = parameter.schema.get("items", {}).get("type")
    if item != "string" and (item or call.free("number")):
        return [signed(call, word, parameter) for word in call.free("number")] or None
    items = [[word] for word in call.free("quote")] or free_text.runs(call)
    listed = all(
        has(call.before(item[0])[:1], "and") or call.before(item[0])[0].text == ","
        for item in items[1:]
    )
    return [call.use(item) for item in items] if items[1:] and listed else None


def _boolean(call: Call, parameter: Parameter) -> bool | None:
    own = set(concepts_of(parameter.words[:2])).difference(concepts_of(call.tool.words))
    for word in call.free("word"):
        if word.concept in own:
            denial = [each for each in call.before(word)[:2] if each.plays("not")]
            call.use([word, *denial])
            return not denial
    return None


def _enum(call: Call, parameter: Parameter) -> object:
    options = {
        word: option
        for word in call.free("word", "number", "quote", "code")
        for option in parameter.schema["enum"]
        if lexicon.fold(word.plain) == lexicon.fold(str(option))
        or [each.concept or None for each in read(str(option))] == [word.concept]
    }
    alone = [word for word in options if not any(w.is_unknown for w in call.after(word)[:1])]
    chosen = call.pick(parameter, [[word] for word in alone])  # not "low battery"
    return options[chosen[0]] if call.use(chosen) else None


def _expression(call: Call, parameter: Parameter) -> object:
    code = find_code(call.words)
    found = find_expression(call.words, bool(call.context.earlier))
    if code and (not found or len(found[1]) < len(code)):
        return call.use(code)
    if not found:
        return call.use(call.free("quote")[:1])
    expression, words = found
    call.use(words)

    def fill(result: str) -> str | None:
        number = only_number(result)
        operand = f"({number})" if "-" in number else number
        return expression.replace(EARLIER, operand) if number else None

    return call.from_result(fill) if EARLIER in expression else expression


def _only_path(result: str) -> str | None:
    paths = {word.text for word in read(re.sub("[\"'`]", " ", result)) if word.kind == "path"}
    return paths.pop() if len(paths) == 1 else None


def _path(call: Call, parameter: Parameter) -> object:
    if paths := call.free("path"):
        before = call.before(paths[0])
        if has(before[:1], "possessive") and concepts_of(before[1:2]) == ["file"]:
            return None  # "the file my notes.txt" may have a space in its name
        if call.tool.action == "read" and has(call.words[:1], "question") and has(before[:1], "in"):
            # "Which version is in package.json?" The file's text is the answer.
            call.use([word for word in before if word.concept not in lexicon.CHANGES - {"set"}])
        return _one_of(call, parameter, paths)
    if mentions := [word for word in call.words if word.concept == "mention"]:
        call.use(mentions)
        return call.from_result(_only_path)
    last = call.words[-1]
    named = concepts_of(call.words[-2:-1]) in (["file"], ["folder"], ["name"])
    if last.kind == "quote" or (last.is_unknown and (named or last.text.isupper())):
        return None if last.plays("modifier", "when") else call.use([last])
    around = call.context.around[: call.context.around.index(call.words[0])]
    said = {word.text for word in around if word.kind == "path"}
    return said.pop() if len(said) == 1 and parameter.required and call.refers_back else None


def _moment(call: Call, parameter: Parameter) -> object:
    """A date or a time, as typed. If the tool names a format, it must already be in figures."""
    days = call.free("date") or [word for word in call.free("word") if word.plays("when")]
    months = [word for word in call.free("word") if word.plain in lexicon.MONTHS]
    found = {"date": days, "month": call.free("date") or months, "time": call.free("clock")}[
        parameter.kind
    ]
    if has(call.tool.words + parameter.words, "format"):
        found = [word for word in found if re.fullmatch(r"\d{4}-.*|\d+:\d+", word.text)]
    return _one_of(call, parameter, [word for word in found if is_timely(call, word, parameter)])


def _switch(call: Call, parameter: Parameter) -> object:
    word = call.opening if call.opening.concept in ("start", "stop") else call.words[-1]
    is_on = word.concept == "start" or word.plays("on")
    if not (is_on or word.concept == "stop") or not call.use([word]):
        return None
    return ("on" if is_on else "off") if "enum" in parameter.schema else is_on


def _id(call: Call, parameter: Parameter) -> object:
    numbers = [  # not "2 orders", nor "at 10"
        word
        for word in call.free("number")
        if not concepts_of(call.after(word)[:1]) and not has(call.before(word)[:1], "at")
    ]
    literal = (call.free("code") or numbers or call.free("quote")[call.tool.takes("text") :])[:1]
    names = [] if parameter.concepts & {"phone", "postcode"} else free_text.names(call)
    text = call.use(literal or call.pick(parameter, names))
    if text and parameter.schema.get("type") in ("integer", "number"):
        return as_number(text.lstrip("#"), parameter)
    return text and text.lstrip("#")


def _email(call: Call, parameter: Parameter) -> object:
    if call.free("email") or "email" in call.tool.vocabulary:  # a name is not an address
        return _one_of(call, parameter, call.free("email"))
    return call.use(call.free("code")[:1] or call.pick(parameter, free_text.names(call)))


def _letter(call: Call, parameter: Parameter) -> object:
    letters = [word for word in call.free("quote", "word") if len(word.plain) == 1]
    letters = [word for word in letters if word.gap == " "]
    return call.use(letters) if len(letters) == 1 else None


# In order: what has a shape of its own goes first, then numbers, then free text.
_READERS: dict[str, Callable[[Call, Parameter], object]] = {
    "switch": _switch,
    "boolean": _boolean,
    "enum": _enum,
    "expression": _expression,
    "path": _path,
    "url": lambda call, parameter: _one_of(call, parameter, call.free("url")),
    "time": _moment,
    "email": _email,
    "date": _moment,
    "month": _moment,
    "id": _id,
    "letter": _letter,
    "language": lambda call, parameter: _one_of(
        call, parameter, [word for word in call.free("word") if word.concept in lexicon.TONGUES]
    ),
    "key": free_text.key,
    "value": free_text.value,
    "name": free_text.name,
    "word": free_text.thing,
    "thing": free_text.thing,
    "query": free_text.query,
    "text": free_text.text,
    "array": _array,
    "subject": free_text.subject,
}
