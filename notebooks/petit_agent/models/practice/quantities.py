"""Give each number to the parameter that its unit or its label points to."""

import re
from itertools import pairwise

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.arithmetic import EARLIER, NUMBER, find_expression
from petit_agent.models.practice.call import Call, Later
from petit_agent.models.practice.offer import Parameter, goals
from petit_agent.models.practice.words import Word, Words, concepts_of, has

_MONEY = {"euro", "dollar", "sterling"}
_TWO_OPERANDS = re.compile(rf"(-?{NUMBER}) ?(?:\*\*|[-+*/]) ?(-?{NUMBER})")


def as_number(text: str, parameter: Parameter) -> int | float | None:
    if re.fullmatch(r"-?(?!0\d)\d{1,300}(\.0+)?", text):
        return int(text.partition(".")[0])
    if parameter.schema.get("type") != "integer" and re.fullmatch(r"-?\d{0,300}\.\d+", text):
        return float(text)
    return None


def only_number(result: str) -> str:
    numbers = re.findall(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?", result.rpartition("=")[2])
    return numbers[0] if len(numbers) == 1 else ""


def signed(call: Call, word: Word, parameter: Parameter) -> int | float | None:
    before = call.before(word)
    negative = concepts_of(before[:1]) == ["minus"] and all(w.kind != "number" for w in before[1:2])
    call.use([word, *before[:negative]])
    return as_number("-" * negative + word.plain, parameter)


def is_timely(call: Call, word: Word, parameter: Parameter) -> bool:
    """ "At 3" is a moment, "in 3 hours" a delay, "for 3 hours" a length: none is another."""
    before = call.before(word)[:1]
    if parameter.is_named("moment") and word.kind == "number":
        return has(before, "at")
    if parameter.kind == "number" and word.kind == "clock":
        return has(before, "at") == parameter.is_named("moment") and not has(before, "in")
    if call.tool.vocabulary & {"reminder", "delay"} and parameter.kind == "number":
        return has(before, "in") or not call.tool.takes("text")
    return not has(before, "in") or "count" in concepts_of(call.words)


def _earlier(call: Call, parameter: Parameter) -> Later | None:
    return call.from_result(lambda result: as_number(only_number(result), parameter))


def _noun(call: Call, number: Word) -> Words:
    """What the number counts: "3 nights", "20 degrees Celsius", "$5"."""
    after = call.after(number)
    scale = after[1:2] if concepts_of(after[:1]) == ["temperature"] else []
    sign = [word for word in call.before(number)[:1] if word.concept in _MONEY and not number.gap]
    found = sign or [word for word in scale if word.concept] or after[:1]
    return [word for word in found if word.concept and word not in call.used]


def _unit(call: Call, number: Word) -> Words:
    """None for a tool that takes its units as arguments: from_currency, to_currency."""
    converts = sum(each.kind == "thing" for each in call.tool.parameters) > 1
    return [word for word in _noun(call, number) if word.concept in lexicon.UNITS and not converts]


def _unit_fits(call: Call, parameter: Parameter, unit: str) -> bool:
    """Nothing is converted: 2 hours are not for a parameter in minutes."""
    alone = len(call.alike(parameter)) == 1
    # "In kg" is the unit of the result, unless the tool acts or names the parameter just before.
    is_input = (
        call.tool.changes_things
        or any(
            a.concept in parameter.concepts and b.plays("in") for a, b in pairwise(call.tool.words)
        )
        and "convert" not in call.tool.vocabulary
    )
    goal = [] if is_input else goals(call.tool.words)
    told = parameter.words + (call.tool.words if alone else [])
    if own := [each for each in concepts_of(told) if each in lexicon.UNITS and each not in goal]:
        return unit == own[0]
    if unit in _MONEY:
        return unit not in goal and (alone or bool(parameter.concepts & {"price", "amount"}))
    about = call.tool.vocabulary if alone else parameter.concepts
    usual = [units[0] for quantities, units in lexicon.MEASURES.items() if quantities & about]
    return unit in usual and unit not in goal


def _is_labelled(call: Call, number: Word, parameter: Parameter) -> bool:
    """As in "70 kg", "20 sides", "radius of 3"."""
    if unit := _unit(call, number):
        return _unit_fits(call, parameter, unit[0].concept) and is_timely(call, number, parameter)
    others = [each.concepts for each in call.tool.parameters if each is not parameter]
    labels = parameter.concepts.difference(*others) - lexicon.ASKING - {call.tool.verb}
    labels = labels.union(*(lexicon.COVERS.get(each, ()) for each in labels))
    label = [word for word in call.before(number)[:3] if not word.is_filler][:1]
    near = _noun(call, number) or [word for word in label if word not in call.used]
    return bool(labels.intersection(concepts_of(near)))


def _fits_unlabelled(call: Call, number: Word, parameter: Parameter) -> bool:
    """In "roll 3 dice", 3 may be a count, but not the number of sides."""
    counts = (
        concepts_of(parameter.words)[:1] in (["count"], ["number"])
        and "side" not in parameter.concepts
    )
    nouns = {word.concept for word in _noun(call, number) if word.kind == "word"}
    is_other = nouns & call.tool.vocabulary - lexicon.GENERIC - {"temperature"}
    fits = counts or (parameter.required and (_goes_by_order(parameter) or not is_other))
    return fits and not _unit(call, number)


def _goes_by_order(parameter: Parameter) -> bool:
    """Order is all there is to tell a from b, or low from high."""
    return bool(re.fullmatch(r".|.*(\d|_.)", parameter.name)) or parameter.is_named("ordered")


def fill_numbers(call: Call) -> None:
    wanted = [each for each in call.tool.parameters if each.kind == "number"]
    found = len(wanted) == 2 and find_expression(call.words, bool(call.context.earlier))
    if found and (operands := _TWO_OPERANDS.fullmatch(found[0])):  # "subtract 3 from 10"
        call.use([word for word in found[1] if word.kind == "number"])
        for parameter, text in zip(wanted, operands.groups(), strict=True):
            value = _earlier(call, parameter) if text == EARLIER else as_number(text, parameter)
            call.arguments[parameter.name] = value
        return
    hours = [each for each in wanted if concepts_of(each.words)[:1] == ["time"]]
    for clock, parameter in zip(call.free("clock"), hours, strict=False):  # « à 14 h »
        if clock.text.endswith("h") and is_timely(call, clock, parameter) and call.use([clock]):
            call.arguments[parameter.name] = int(clock.text[:-1])
            wanted.remove(parameter)
    for number in call.free("number"):
        owners = [each for each in wanted if _is_labelled(call, number, each)]
        if len(owners) == 1 or (owners and all(each.is_named("ordered") for each in owners)):
            call.use(_unit(call, number))
            call.arguments[owners[0].name] = signed(call, number, owners[0])
            wanted.remove(owners[0])
    if len(call.free("number")) > 1 and not all(map(_goes_by_order, wanted)):
        return
    for parameter in wanted:
        if numbers := call.free("number"):
            if _fits_unlabelled(call, numbers[0], parameter):
                call.arguments[parameter.name] = signed(call, numbers[0], parameter)
        elif parameter.required and call.refers_back and len(wanted) == 1:
            call.arguments[parameter.name] = _earlier(call, parameter)
