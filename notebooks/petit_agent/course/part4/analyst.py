"""19-your-data's sample file, and a script for the model's part, which works on any table."""

import re
from pathlib import Path
from typing import Any

from petit_agent.course.part4.spreadsheet import identifier
from petit_agent.language import _, get_language, language_data
from petit_agent.messages import arguments_of, calls_in, is_error, text_of

SALES = [
    ("05/01/2026", 0, "Lyon", 120.5),
    ("14/01/2026", 1, "Brest", 18),
    ("27/01/2026", 2, "Lyon", 1240),
    ("03/02/2026", 0, "Orléans", 95.5),
    ("16/02/2026", 2, "Brest", 610.25),
    ("24/02/2026", 1, "Lyon", 22.5),
    ("09/03/2026", 0, "Brest", 140),
    ("18/03/2026", 2, "Orléans", 380),
]
MEASURES = {
    "SUM": "total|sum|somme",
    "AVG": "average|mean|moyenne",
    "MIN": "minimum",
    "MAX": "maximum",
}
# A question must match whole: a condition that was passed over would give a wrong number.
QUESTION = re.compile(
    r"(?:(?:what is|quel est|quelle est) )?(?:(?:the|le|la) )?"
    r"(?:(?:how many rows(?: are there)?|combien de lignes(?: y a-t-il)?)"
    rf"|(?P<measure>{'|'.join(MEASURES.values())}) (?:(?:of|de|du) |d['’])?(?P<column>\w+))"
    r"(?: (?:by|per|par) (?P<group>\w+))?",
    re.IGNORECASE,
)


def create_sample() -> Path:
    """Write the sample as a spreadsheet of the reader's country would, unless it is there."""
    file = Path("workspace", _("plumbing-sales.csv"))
    if not file.exists():
        parts = _("tap"), _("washer"), _("pipe")
        rows = [f"{day};{parts[part]};{town};{amount:.2f}" for day, part, town, amount in SALES]
        text = "\n".join([_("Date;Part;Town;Amount (EUR)"), *rows, ""])
        has_comma = language_data(get_language())["decimal_comma"]
        text = text.replace(".", ",") if has_comma else text.replace(";", ",")
        file.parent.mkdir(exist_ok=True)
        file.write_text(text, encoding="utf-8")
    return file


def analyst(messages: list[dict]) -> Any:
    """Guesses the columns from the question's words, then mends its query from the schema."""
    start = max(index for index, message in enumerate(messages) if message["role"] == "user")
    asked = QUESTION.fullmatch(" ".join(text_of(messages[start]).split()).rstrip(" ?."))
    if not asked:
        return _(
            "I am a script, and know two questions: “How many rows?” and “Total of COLUMN?” "
            "(or average, minimum, maximum). Both may end with “by COLUMN”. "
            "For any other, choose a real model in the menu."
        )
    words = [word and identifier(word) for word in (asked["column"], asked["group"])]
    measure = (asked["measure"] or "").lower()
    function = next(
        (key for key, names in MEASURES.items() if measure in names.split("|")), "COUNT"
    )
    results = _results(messages[start:])
    if not results:
        return "query", {"sql": _sql(function, *words)}
    if None not in results:
        return "get_schema", {}
    types = dict(re.findall(r"(\w+) (TEXT|INTEGER|REAL)\b", text_of(results[None])))
    if not types:
        return _("I could not find out. {error}", error=text_of(results[None]))
    try:
        column, group = (word and _column_meant(word, types) for word in words)
    except LookupError as error:
        return str(error)
    if column and types[column] == "TEXT":
        return _("{column} holds text: I only calculate on numbers.", column=column)
    sql = _sql(function, column, group)
    if sql not in results:
        return "query", {"sql": sql}
    if is_error(results[sql]):
        return _("I could not find out. {error}", error=text_of(results[sql]))
    return _("The database says:\n{rows}", rows=text_of(results[sql]))


def _results(messages: list[dict]) -> dict[str | None, dict]:
    """Each result so far, under its query. The schema has none."""
    calls = (call for message in messages for call in calls_in(message))
    queries = {call["id"]: arguments_of(call).get("sql") for call in calls}
    return {queries[item["tool_call_id"]]: item for item in messages if item["role"] == "tool"}


def _column_meant(word: str, types: dict[str, str]) -> str:
    near = [word] if word in types else [name for name in types if name.startswith(f"{word}_")]
    if len(near) != 1:
        names = ", ".join(types)
        raise LookupError(
            _("Which column is {word}? Choose from: {names}.", word=word, names=names)
        )
    return near[0]


def _sql(function: str, column: str | None, group: str | None) -> str:
    value = f"{function}({column or '*'})"
    if group:
        return f"SELECT {group}, {value} FROM data GROUP BY {group} ORDER BY 2 DESC"
    return f"SELECT {value} FROM data"
