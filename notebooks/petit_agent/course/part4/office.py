"""The plumber's office of 18-workflows: two simulated tools, and a script for the model's part."""

import re
from typing import Any

from petit_agent.language import _
from petit_agent.messages import is_error, text_of
from petit_agent.simulated import simulated

TOPICS = {
    "price": r"\b(how much|price|costs?|combien|prix|coûte)\b",
    "visit": r"\b(when|visit|come|quand|visite|passer|venir)\b",
}
THANKS = r"(?i)thank|merci"


def prices() -> dict[str, int]:
    return {_("tap"): 40, _("washer"): 2, _("pipe"): 15}


def get_price(part: str) -> str:
    """Give the price of a part: tap, washer or pipe."""
    price = prices().get(part)
    if price is None:
        names = ", ".join(prices())
        raise LookupError(_("no part is called “{part}”. Try: {names}.", part=part, names=names))
    return simulated(_("A {part} costs {price} euros.", part=part, price=price))


def next_visit() -> str:
    """Give the next free time for a visit."""
    return simulated(_("We can come on Tuesday at 9."))


def office(messages: list[dict], schemas: list[dict]) -> Any:
    """Plays every role: an agent if it is offered tools, otherwise the step that it is told."""
    text = next((text_of(message) for message in messages if message["role"] == "user"), "")
    if schemas:
        return _act(text, messages[-1], [schema["function"]["name"] for schema in schemas])
    return _follow(text_of(messages[0]) if messages[0]["role"] == "system" else "", text)


def _act(request: str, last: dict, offered: list[str]) -> Any:
    if last["role"] == "tool":
        return (
            _("I could not find out. {error}", error=text_of(last))
            if is_error(last)
            else text_of(last)
        )
    question = {"question": request}
    ways: dict[str, dict[str, dict]] = {
        "price": {
            "get_price": {"part": _part(request)},
            "ask_sales": question,
            "hand_over": {"team": "sales"},
        },
        "visit": {"next_visit": {}, "ask_planning": question, "hand_over": {"team": "planning"}},
    }
    calls = (call for call in ways.get(_topic(request), {}).items() if call[0] in offered)
    return next(calls, None) or _out_of_script()


def _follow(instruction: str, text: str) -> str:
    if fact := re.search(r"(?:Fact|Fait)\s?: (.+)", instruction):
        return (
            _("Thank you for writing! {fact}", fact=fact[1])
            if re.search(THANKS, instruction)
            else fact[1]
        )
    if "OK" in instruction and re.search(THANKS, instruction):
        return "OK" if re.search(THANKS, text) else _("Thank the customer first.")
    if all(topic in instruction for topic in TOPICS):
        return _topic(text).capitalize() + "."
    if all(part in instruction for part in prices()):
        return _part(text)
    return _out_of_script()


def _topic(text: str) -> str:
    found = [topic for topic, words in TOPICS.items() if re.search(words, text, re.IGNORECASE)]
    return found[0] if len(found) == 1 else "other"


def _part(text: str) -> str:
    found = [part for part in prices() if re.search(rf"(?i)\b{part}[sx]?\b", text)]
    return found[0] if len(found) == 1 else _("unknown")


def _out_of_script() -> str:
    return _(
        "I am a script: I only play this lesson's steps, for one price or one visit. "
        "For anything else, choose a real model in the menu."
    )
