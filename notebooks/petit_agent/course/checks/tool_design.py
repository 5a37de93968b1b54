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
        advice = _("The description is too short: say what the tool does, and when to use it.")
        outcome.fail(advice, _("at least six words"), repr(schema["description"]))
    for name, parameter in parameters.items():
        if "description" not in parameter:
            advice = _("Add a line of the docstring that starts with `{name}:`.", name=name)
            outcome.fail(advice, "'description': …", f"{name}: {parameter}")

    same_prices = _("The prices must not change.")
    for kilograms in 2, 0, 0.25, 1000, attempt.random.randrange(1, 99) / 2:
        for options, extra in ((), 0), ((False,), 0), ((True,), 10):
            outcome = attempt.call("shipping_cost", kilograms, *options)
            outcome.expect(4 + 2 * kilograms + extra, same_prices)


def check_shorten_result(attempt: Attempt) -> None:
    cases = [(["Lyon", "Paris", "Brest"], limit) for limit in (2, 3, 4, 1, 0)]
    cases += [([], 2), (["Lyon", "", "Lyon", "Nice", "Lyon", "Nice"], 3)]
    for size, limit in (9, 2), (attempt.random.randint(30, 60), 25):
        cases.append((list(attempt.words(size)), limit))
    cases.append((attempt.long_text().splitlines(), 150))
    for lines, limit in cases:
        kept, hidden = lines[:limit], len(lines[limit:])
        more = _("… and {hidden} more. Ask a narrower question.", hidden=hidden)
        expected = repr("\n".join([*kept, more] if hidden else kept))
        outcome = attempt.call_twice("shorten", lines, limit)
        if not isinstance(text := outcome.returned(expected), str):
            outcome.fail(_("Return one text, with a line for each item."), expected)
        shown = text.strip("\n").splitlines()
        note = " ".join(shown[len(kept) :])
        if shown[: len(kept)] != kept or any(line and line in note for line in lines):
            outcome.fail(_("Keep the first `limit` lines, and no other."), expected)
        if note and not hidden:
            outcome.fail(_("Nothing was left out here, so add no note."), expected)
        if hidden and str(hidden) not in re.findall(r"-?\d+", note):
            outcome.fail(_("The last line must say how many lines were left out."), expected)


def check_honest_miss(attempt: Attempt) -> None:
    contacts = attempt.get("CONTACTS")
    listed = list(contacts)
    first, last = (word.title() for word in attempt.words(2))
    names = ["Anaïs", "Sam", "McLeod", f"{first} {last}", first, "de Vries"]
    for name, number in zip(names, attempt.random.sample(range(500, 999), 6), strict=True):
        contacts.setdefault(name, f"0{number}")
    directory = dict(contacts)

    def find(typed: str, name: str) -> tuple[Outcome, bool]:
        outcome = attempt.call("find_phone", typed)
        if not outcome.deliberate and not isinstance(outcome.error, KeyError):
            outcome.returned(repr(directory[name]))
        return outcome, outcome.value == directory[name]

    found = [name for name in directory if find(name, name)[1]]
    for name in directory:
        advice = _("This person is in the directory: ignore capitals and spaces.")
        if name not in found:
            advice = _why_missed(attempt, name, found, listed)
        for typed in name, name.lower(), name.upper(), f"  {name} ", f" {name.swapcase()}  ":
            outcome, is_right = find(typed, name)
            if not is_right:
                outcome.fail(advice, repr(directory[name]))
    del contacts[first], directory[first]
    for name in "Ana", "Samira", "Leod", first, last, attempt.word(), "":
        _admits_miss(attempt.call("find_phone", name), name, directory)
    if contacts != directory:
        advice = _("Looking a name up must not change `CONTACTS`.")
        attempt.latest.fail(advice, repr(directory), repr(contacts))


def _why_missed(attempt: Attempt, name: str, found: list[str], listed: list[str]) -> str:
    if found == listed[:1]:
        return _("Only the first person is ever found: give up after the loop, not inside it.")
    if name == "McLeod" and "Sam" in found and attempt.uses("title"):
        return _("`.title()` gives Mcleod, not McLeod: compare both names in lower case.")
    if found == listed:
        return _("This name is in `CONTACTS` now: the check adds people to it.")
    return _("This name is in `CONTACTS`: return its number, and nothing else.")


def _admits_miss(outcome: Outcome, name: str, contacts: dict) -> None:
    expected = _("a sentence that says that {name} was not found", name=repr(name))
    if outcome.slipped and not isinstance(outcome.error, KeyError):
        outcome.fail(outcome.crash, expected)
    said = str(outcome.error or outcome.returned(expected)).lower()
    if any(number in said for number in contacts.values()):
        outcome.fail(
            _("This name is not in `CONTACTS`, and that is somebody else's number."), expected
        )
    is_text = outcome.error or isinstance(outcome.value, str)
    if name and not (is_text and name.lower() in said and len(said.split()) > 1):
        outcome.fail(_("Word the miss: a sentence, with the name in it."), expected)
