"""Find a tool's arguments in one part of the request, or point to an earlier result."""

import re
from collections.abc import Callable

from petit_agent.models.practice import free_text, lexicon
from petit_agent.models.practice.arithmetic import EARLIER, find_code, find_expression
from petit_agent.models.practice.call import Call, Context, Later
from petit_agent.models.practice.offer import Parameter, Tool
from petit_agent.models.practice.personal import stated_fact
from petit_agent.models.practice.words import Word, Words, concepts_of, fold, has, read


def extract(tool: Tool, words: Words, context: Context) -> Call:
    call = Call(tool, words, context)
    order = list(_READERS)
    parameters = sorted(tool.parameters, key=lambda each: order.index(each.kind))
    for labelled in (True, False):
        for parameter in parameters:
            if parameter.name not in call.arguments:
                value = (_labelled if labelled else _READERS[parameter.kind])(call, parameter)
                if value is not None:
                    call.arguments[parameter.name] = value
    names = [each.name for each in tool.parameters]
    call.arguments = {name: call.arguments[name] for name in names if name in call.arguments}
    return call


def _labelled(call: Call, parameter: Parameter) -> object:
    """A value next to its parameter's name: subject "Lunch", radius 3, 20 sides."""
    others = [each for each in call.tool.parameters if each is not parameter]
    if not others:
        return None
    if parameter.kind in ("text", "subject"):
        return free_text.labelled(call, parameter)
    if parameter.kind != "number":
        return None
    labels = parameter.concepts.difference(*(each.concepts for each in others))
    for word in call.free("number"):
        if labels.intersection(concepts_of(call.after(word)[:1])):
            return _signed(call, word, parameter)
    for word in call.free("number"):
        before = call.words[: call.words.index(word)][-3:]
        if labels.intersection(concepts_of(before)[-1:]) and not call.used.intersection(before):
            return _signed(call, word, parameter)
    return None


def _as_number(text: str, parameter: Parameter) -> int | float | None:
    if re.fullmatch(r"-?\d{1,300}(\.0+)?", text):
        return int(text.partition(".")[0])
    if parameter.schema.get("type") != "integer" and re.fullmatch(r"-?\d{0,300}\.\d+", text):
        return float(text)
    return None


def _only_number(result: str) -> str:
    numbers = re.findall(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?", result.rpartition("=")[2])
    return numbers[0] if len(numbers) == 1 else ""


def _signed(call: Call, word: Word, parameter: Parameter) -> int | float | None:
    before = call.words[: call.words.index(word)][-2:]
    negative = has(before[-1:], lexicon.MINUS) and before[0].kind != "number"
    call.use([*before[-1:], word] if negative else [word])
    return _as_number("-" * negative + word.plain, parameter)


def _number(call: Call, parameter: Parameter) -> object:
    numbers = call.free("number")
    if "subtract" in concepts_of(call.words):  # "subtract 3 from 10" is 10 - 3
        numbers.reverse()
    for word in numbers:
        unit = set(concepts_of(call.after(word)[:1]))
        # In "roll 3 dice", 3 is not the number of sides.
        counts = parameter.concepts & {"count", "number"} or parameter.name == "n"
        if parameter.required or unit <= parameter.concepts or counts:
            return _signed(call, word, parameter)
    has_result = any(isinstance(value, Later) for value in call.arguments.values())
    if parameter.required and (call.refers_back or call.arguments) and not has_result:
        return call.from_result(lambda result: _as_number(_only_number(result), parameter))
    return None


def _array(call: Call, parameter: Parameter) -> object:
    if parameter.schema.get("items", {}).get("type") != "string" and call.free("number"):
        return [_signed(call, word, parameter) for word in call.free("number")]
    if parameter.schema.get("items", {}).get("type", "string") != "string":
        return None
    if call.tool.takes("text"):  # tags or topics beside a text, which took the words
        return [] if parameter.required else None
    text = free_text.text(call, parameter)
    return re.split(r",? (?:and|et|or|ou) |, *", text) if isinstance(text, str) else None


def _boolean(call: Call, parameter: Parameter) -> bool | None:
    named = parameter.concepts.intersection(concepts_of(call.words)) - call.tool.core
    if named:
        return not has(call.words, lexicon.NOT)
    return False if parameter.required else None


def _enum(call: Call, parameter: Parameter) -> object:
    def means(word: Word, option: str) -> bool:
        same_concept = concepts_of(read(option)) == [word.concept]
        return fold(word.plain) == fold(option) or same_concept

    found = [
        (word, option)
        for word in call.free("word", "number", "quote", "code")
        for option in parameter.schema["enum"]
        if means(word, str(option))
    ]
    if not found:
        return None
    # With one parameter for "30 Celsius to Fahrenheit", the unit wanted is the last one.
    alone = sum(each.kind == "enum" for each in call.tool.parameters) == 1
    word, option = found[-1 if alone and not re.match("from|source", parameter.name) else 0]
    call.use([word])
    return option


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
        number = _only_number(result)
        operand = f"({number})" if "-" in number else number
        return expression.replace(EARLIER, operand) if number else None

    return call.from_result(fill) if EARLIER in expression else expression


def _only_path(result: str) -> str | None:
    words = read(re.sub("[\"'`]", " ", result))
    paths = {word.text for word in words if word.kind == "path"}
    return paths.pop() if len(paths) == 1 else None


def _path(call: Call, parameter: Parameter) -> object:
    if literal := call.free("path") or call.free("quote"):
        return call.use(literal[:1])
    if mentions := [word for word in call.words if word.concept == "mention"]:
        call.use(mentions)
        return call.from_result(_only_path)
    last = call.words[-1]
    named = concepts_of(call.words[-2:-1]) in (["file"], ["folder"], ["name"])
    if last.is_unknown and (named or last.text.isupper()):
        return call.use([last])
    paths = [word.text for word in call.words_before if word.kind == "path"]
    if paths and parameter.required and call.refers_back and not call.used:
        return paths[-1]
    return None


def _date(call: Call, parameter: Parameter) -> object:
    """A full date in words becomes 2027-12-25, which tools parse. Others stay as typed."""
    text = call.use((call.free("date") or call.free("quote"))[:1])
    if text is None:
        return call.use([word for word in call.free("word") if word.concept == "when"][:1])
    numbers = re.findall(r"\d+", text)
    for index, month in enumerate(lexicon.MONTHS):
        if len(numbers) == 2 and re.search(month, text.lower()):
            return f"{numbers[1]}-{index % 12 + 1:02}-{numbers[0]:0>2}"
    return text


def _id(call: Call, parameter: Parameter) -> object:
    text = call.use(call.free("code", "number", "quote")[:1] or free_text.first_name(call))
    if not text and len(unknown := [word for word in call.free("word") if word.is_unknown]) == 1:
        text = (
            call.use(unknown)
            if concepts_of(call.words[: call.words.index(unknown[0])][-1:])
            else None
        )
    if text and parameter.schema.get("type") in ("integer", "number"):
        return _as_number(text.lstrip("#"), parameter)
    return text and text.lstrip("#")


def _letter(call: Call, parameter: Parameter) -> object:
    letters = [word for word in call.free("quote", "word") if len(word.plain) == 1]
    apart = [word for word in letters if word.gap == " " and call.after(word)[:1]]
    return call.use((apart or letters)[:1])


def _language(call: Call, parameter: Parameter) -> object:
    languages = [word for word in call.free("word") if word.concept in lexicon.TONGUES]
    alone = sum(each.kind == "language" for each in call.tool.parameters) == 1
    return call.use(languages[-1:] if alone else languages[:1])


def _value(call: Call, parameter: Parameter) -> object:
    fact = stated_fact(call.words)
    return fact[1] if fact else None


# In order: free text goes last, and takes whatever the other parameters left.
_READERS: dict[str, Callable[[Call, Parameter], object]] = {
    "object": lambda call, parameter: None,
    "boolean": _boolean,
    "enum": _enum,
    "expression": _expression,
    "path": _path,
    "url": lambda call, parameter: call.use(call.free("url")[:1]),
    "email": lambda call, parameter: call.use(call.free("email")[:1] or free_text.first_name(call)),
    "date": _date,
    "id": _id,
    "number": _number,
    "letter": _letter,
    "language": _language,
    "name": free_text.name,
    "key": free_text.key,
    "value": _value,
    "thing": free_text.thing,
    "any": lambda call, parameter: (
        _number(call, parameter) if call.free("number") else free_text.text(call, parameter)
    ),
    "query": free_text.query,
    "text": free_text.text,
    "array": _array,
    "subject": free_text.subject,
}
