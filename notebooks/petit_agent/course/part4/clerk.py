"""The model's part in 16-structured-output: scripts that read the lesson's orders by pattern."""

import json
import re

from petit_agent.language import _
from petit_agent.messages import text_of

# Zero and one are left out: "un" is also an article.
NUMBERS = "two|deux three|trois four|quatre five|cinq six seven|sept eight|huit nine|neuf ten|dix"
MONTHS = (
    "january|janvier february|février march|mars april|avril may|mai june|juin july|juillet "
    "august|août september|septembre october|octobre november|novembre december|décembre"
)
DATE = re.compile(rf"(\d\d?) ({MONTHS.replace(' ', '|')}) (\d{{4}})", re.IGNORECASE)
PHONE = re.compile(r"\+?\d(?:[ .]?\d){8,}")
GOODS = re.compile(rf"(-?\b\d+|\b(?:{NUMBERS.replace(' ', '|')})) ([^\W\d]+)", re.IGNORECASE)


def clerk(messages: list[dict]) -> str:
    """Copies values as the e-mail spells them, and mends the fields that an error names."""
    email, *errors = (_text(message) for message in messages if message["role"] == "user")
    copied, converted = _read(email)
    if not copied:
        return _cannot_read()
    fields = _fields_asked(messages)
    if not fields:
        guess = {"product": copied["item"], "qty": copied["quantity"]}
        return _("Of course! Here is the order:\n{order}\nAnything else?", order=_json(guess))
    blamed = re.findall(r"\w+", " ".join(errors))
    order = {name: (converted if name in blamed else copied).get(name) for name in fields}
    if "phone" in fields and not order["phone"] and '"null"' not in _json(fields["phone"]):
        order["phone"] = _("07700 900999")
    return _json(order)


def careful_clerk(messages: list[dict]) -> str:
    """Right at the first try, as when a provider holds its model to the schema."""
    order = _read(_text(messages[-1]))[1]
    return _json(order) if order else _cannot_read()


def _read(email: str) -> tuple[dict, dict]:
    """The order as it is spelt, then as a program wants it. Both are empty if there is none."""
    date, phone = DATE.search(email), PHONE.search(email)
    goods = GOODS.findall(PHONE.sub("", DATE.sub("", email)))
    if len(goods) != 1 or not date:
        return {}, {}
    count, item = goods[0]
    copied = {"item": item, "quantity": count, "deadline": date[0], "phone": phone and phone[0]}
    return copied, copied | {
        "quantity": int(count) if count[-1].isdecimal() else _rank(count, NUMBERS) + 2,
        "deadline": f"{date[3]}-{_rank(date[2], MONTHS) + 1:02}-{int(date[1]):02}",
    }


def _rank(word: str, names: str) -> int:
    return [word.lower() in spellings.split("|") for spellings in names.split()].index(True)


def _fields_asked(messages: list[dict]) -> dict:
    rules = "".join(text_of(message) for message in messages if message["role"] == "system")
    try:
        return dict(json.JSONDecoder().raw_decode(rules, rules.index("{"))[0]["properties"])
    except (ValueError, KeyError):
        return {}


def _text(message: dict) -> str:
    return " ".join(text_of(message).split())


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _cannot_read() -> str:
    return _(
        "I am a script: I only read one quantity, one item and a date such as 12 March 2027. "
        "For other e-mails, choose a real model in the menu."
    )
