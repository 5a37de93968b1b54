"""Checks for 06-tool-design."""

import re

from petit_agent.base.schemas.validation import fits
from petit_agent.grading.attempt import Attempt, Outcome
from petit_agent.language import _
from petit_agent.taught.schemas import describe

MIN_DESCRIPTION_WORDS = 6


def check_describe_tool(attempt: Attempt) -> None:
    tool = attempt.function("shipping_cost")
    outcome = attempt.run("describe(shipping_cost)", lambda: describe(tool)["function"])
    schema = outcome.returned()
    parameters = schema["parameters"]["properties"]
    if list(parameters) != ["weight", "express"]:
        outcome.fail(_("Keep the two parameters as they are named."), "weight, express")
    weight, express = parameters.values()
    if not fits(1.5, weight) or fits("heavy", weight):
        advice = _("Give `weight` the type of a number that may have decimals.")
        outcome.fail(advice, "'type': 'number'", f"weight: {weight}")
    if not fits(True, express) or fits("yes", express):
        advice = _("Give `express` the type of a value that is true or false.")
        outcome.fail(advice, "'type': 'boolean'", f"express: {express}")
    if schema["parameters"]["required"] != ["weight"]:
        advice = _("`express` must stay optional, and `weight` required.")
        outcome.fail(advice, "['weight']", repr(schema["parameters"]["required"]))
    if len(schema["description"].split()) < MIN_DESCRIPTION_WORDS:
        advice = _("Say what the tool does, and when to use it.")
        outcome.fail(advice, _("at least six words"), repr(schema["description"]))
    for name, parameter in parameters.items():
        if "description" not in parameter:
            advice = _("Add a line of the docstring that starts with `{name}:`.", name=name)
            outcome.fail(advice, "'description': …", f"{name}: {parameter}")

    same_prices = _("The prices must not change.")
    for kilograms in 2, *(attempt.random.randrange(1, 99) / 2 for _case in range(3)):
        attempt.call("shipping_cost", kilograms).expect(4 + 2 * kilograms, same_prices)
        attempt.call("shipping_cost", kilograms, True).expect(14 + 2 * kilograms, same_prices)


def check_shorten_result(attempt: Attempt) -> None:
    cases = [(["Lyon", "Paris", "Brest"], limit) for limit in (2, 3, 5)]
    for _case in range(4):
        cases.append(
            (list(attempt.words(attempt.random.randint(6, 14))), attempt.random.randint(1, 4))
        )
    for lines, limit in cases:
        kept, hidden = lines[:limit], len(lines[limit:])
        more = _("… and {hidden} more. Ask a narrower question.", hidden=hidden)
        expected = repr("\n".join([*kept, more] if hidden else kept))
        outcome = attempt.call("shorten", list(lines), limit)
        shown = str(outcome.returned(expected)).splitlines()
        note = " ".join(shown[len(kept) :])
        if shown[: len(kept)] != kept or set(shown) & set(lines[limit:]):
            outcome.fail(_("Keep the first `limit` lines, and no other."), expected)
        if note and not hidden:
            outcome.fail(_("Nothing was left out here, so add no note."), expected)
        if hidden and str(hidden) not in re.findall(r"-?\d+", note):
            outcome.fail(_("End by saying how many lines were left out."), expected)


def check_honest_miss(attempt: Attempt) -> None:
    contacts = attempt.get("CONTACTS")
    listed = set(contacts)
    names = ["Sam", "McLeod", *(word.title() for word in attempt.words(3))]
    numbers = map(str, attempt.random.sample(range(5000, 9999), len(names) + 1))
    for name, number in zip([*names, "Anaïs"], numbers, strict=True):
        contacts[name] = contacts.get(name, number)
    absent = _("Look the name up in `CONTACTS` at each call: the check adds people to it.")
    lenient = _("This person is in the directory: ignore capitals and spaces.")
    two_capitals = _("`.title()` gives Mcleod, not McLeod: compare both names in lower case.")
    for name in names:
        for typed in name, name.lower(), f" {name.upper()} ":
            advice = two_capitals if name == "McLeod" else lenient
            if typed == name and name not in listed:
                advice = absent
            outcome = attempt.call("find_phone", typed)
            if isinstance(outcome.error, LookupError | ValueError):
                outcome.fail(advice, contacts[name])
            answer = str(outcome.returned(contacts[name]))
            if [number for number in contacts.values() if number in answer] != [contacts[name]]:
                outcome.fail(advice, contacts[name])
    for name in "Ana", "Samira", attempt.word():
        _admits_miss(attempt.call("find_phone", name), name, contacts)


def _admits_miss(outcome: Outcome, name: str, contacts: dict) -> None:
    expected = _("a sentence that says that {name} was not found", name=name)
    if isinstance(outcome.error, NameError | TypeError | AttributeError):
        outcome.fail(outcome.crash, expected)
    said = str(outcome.error or outcome.value).lower()
    if any(number in said for number in contacts.values()):
        outcome.fail(_("That is somebody else's number: a close name is a miss."), expected)
    if name.lower() not in said or len(said.split()) < 2:
        outcome.fail(_("Word the miss: a sentence, with the name in it."), expected)
