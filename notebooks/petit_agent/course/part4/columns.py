"""Tell what a spreadsheet's column holds. What could be read in two ways is never guessed."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from petit_agent.language import _

MISSING = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "nd", "n.d.", "nc"}
UNIT = re.compile(r"[€$£¥%]|\b(?:EUR|USD|GBP|CHF|CAD)\b")
DATE = re.compile(r"(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})(?:[ T](\d\d?):(\d\d)(?::(\d\d))?)?")
# Past this many, a float loses digits: such a "number" is a reference.
MAX_DIGITS = 15


class Column(NamedTuple):
    kind: str
    values: list
    note: str = ""


def number(text: str, decimal: str) -> int | float:
    text = re.sub(r"\s", " ", UNIT.sub("", text)).strip().replace("−", "-")
    text = re.sub(r"^\( ?(.*?) ?\)$|^(.*\d)-$|^- (.*)", r"-\1\2\3", text)
    thousands = "[ '’,]" if decimal == "." else "[ '’.]"
    whole = rf"0|[1-9]\d*|[1-9]\d{{0,2}}(?:{thousands}\d{{3}})+"
    found = re.fullmatch(rf"([-+]?)({whole})?(?:[{decimal}](\d+))?([eE][-+]\d\d?)?", text)
    if not found or not (found[2] or found[3]):
        raise ValueError(text)
    sign, digits = found[1], re.sub(r"\D", "", found[2] or "0")
    is_phone = sign == "+" and len(digits) > 9
    if len(digits) > MAX_DIGITS or is_phone:
        raise ValueError(text)
    if found[3] or found[4]:
        return float(f"{sign}{digits}.{found[3] or 0}{found[4] or ''}")
    return int(sign + digits)


def iso_date(text: str, order: str) -> str:
    found = DATE.fullmatch(text)
    if not found:
        raise ValueError(text)
    written = dict(zip("ymd" if len(found[1]) == 4 else order, found.group(1, 3, 4), strict=True))
    year = datetime.strptime(written["y"], "%y").year if len(written["y"]) == 2 else written["y"]
    hour, minute, second = (int(part or 0) for part in found.group(5, 6, 7))
    if int(year) < 1000:
        raise ValueError(text)
    moment = datetime(int(year), int(written["m"]), int(written["d"]), hour, minute, second)
    return str(moment if found[5] else moment.date())


READERS: dict[str, dict[str, Callable[[str], Any]]] = {
    "decimal": {mark: partial(number, decimal=mark) for mark in ".,"},
    "dates": {order: partial(iso_date, order=order) for order in ("dmy", "mdy")},
}


def is_value(text: str) -> bool:
    """Is it a number or a date, in any spelling?"""
    return any(readings([text], option) for option in READERS)


def readings(cells: list[str], option: str) -> dict[str, list]:
    """The column's values under each setting of an option that can read all of it."""
    found = {}
    for setting, read in READERS[option].items():
        try:
            found[setting] = [None if cell.lower() in MISSING else read(cell) for cell in cells]
        except ValueError:
            continue
    return {key: values for key, values in found.items() if values.count(None) < len(values)}


def read_columns(
    columns: dict[str, list[str]], lines: list[int], settings: dict[str, str | None]
) -> dict[str, Column]:
    """A column that only one setting can read settles it for the doubtful ones."""
    read = {}
    for option in READERS:
        ways = {name: readings(cells, option) for name, cells in columns.items()}
        proven = {setting for found in ways.values() if len(found) == 1 for setting in found}
        setting = settings[option] or (proven.pop() if len(proven) == 1 else None)
        for name, found in ways.items():
            if found:
                values = found.get(setting or "") or _agreed(found, columns[name], lines, option)
                read[name] = _typed(values, columns[name], option)
    return {name: read.get(name) or _text(cells, lines) for name, cells in columns.items()}


def _agreed(found: dict[str, list], cells: list[str], lines: list[int], option: str) -> list:
    for line, cell, *values in zip(lines, cells, *found.values(), strict=True):
        if len(set(values)) > 1:
            choices = " / ".join(
                f'{option}="{key}" → {value}' for key, value in zip(found, values, strict=True)
            )
            raise ValueError(
                _(
                    "Line {line}: {cell} can be read in two ways. Tell read_csv which: {choices}",
                    line=line,
                    cell=cell,
                    choices=choices,
                )
            )
    return next(iter(found.values()))


def _typed(values: list, cells: list[str], option: str) -> Column:
    units = sorted({unit for cell in cells for unit in UNIT.findall(cell)})
    # Beside 10%, a bare 0.5 may mean a half or half a percent.
    if "%" in units:
        units += [cell for cell in cells if "%" not in cell and cell.lower() not in MISSING][:1]
    if len(units) > 1:
        note = _("kept as text, as it mixes {units}", units=", ".join(units))
        return Column("TEXT", [cell or None for cell in cells], note)
    cell, value = next(pair for pair in zip(cells, values, strict=True) if pair[1] is not None)
    notes = [f"{cell} → {value}"] if cell != str(value) else []
    if None in values:
        notes.append(_("without a value: {count}", count=values.count(None)))
    kind = "REAL" if float in map(type, values) else "INTEGER"
    return Column("TEXT" if option == "dates" else kind, values, ", ".join(notes))


def _text(cells: list[str], lines: list[int]) -> Column:
    filled = [
        (line, cell) for line, cell in zip(lines, cells, strict=True) if cell.lower() not in MISSING
    ]
    odd = [(line, cell) for line, cell in filled if not is_value(cell)]
    note = ""
    if filled and not odd:
        note = _("kept as text, as its values are not all written the same way")
    elif len(odd) < len(filled):
        note = _(
            "kept as text, because of line {line}: {cell}", line=odd[0][0], cell=odd[0][1][:40]
        )
    return Column("TEXT", [cell or None for cell in cells], note)
