"""Read a CSV file as people save it, say how it was read, and put it in SQLite."""

import csv
import io
import math
import re
import sqlite3
import unicodedata
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from petit_agent.course.part4.columns import READERS, Column, is_value, read_columns, readings
from petit_agent.language import _

MAX_BYTES = 2_000_000
MAX_COLUMNS = 100
MAX_NOTES = 10
# Each possible total is compared with the rows above it, which is slow.
MAX_TOTALS = 50
TOTAL = re.compile(r"(?i)(grand |sous.|sub.?)?(totals?|totaux|sum|somme|average|mean|moyenne)\b")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def extent(self) -> int:
        return max(index for index, cell in enumerate(self.cells, 1) if cell)


@dataclass(repr=False)
class Table:
    columns: dict[str, Column]
    notes: list[str]

    @property
    def rows(self) -> list[tuple]:
        return list(zip(*(column.values for column in self.columns.values()), strict=True))

    def to_sqlite(self) -> sqlite3.Connection:
        """A new database in memory, whose one table is `data`. The file is never written to."""
        db = sqlite3.connect(":memory:")
        if hasattr(db, "setconfig"):  # From Python 3.12. Else a "misspelt" column is taken as text.
            db.setconfig(sqlite3.SQLITE_DBCONFIG_DQS_DML, False)  # type: ignore[attr-defined]
        columns = ", ".join(f"{name} {column.kind}" for name, column in self.columns.items())
        with db:
            db.execute(f"CREATE TABLE data ({columns})")
            db.executemany(
                f"INSERT INTO data VALUES ({','.join('?' * len(self.columns))})", self.rows
            )
        return db

    def __repr__(self) -> str:
        lines = [_("Rows in the table data: {count}", count=len(self.rows))]
        for name, column in self.columns.items():
            lines.append(f"- {name} {column.kind}" + f" ({column.note})" * bool(column.note))
        if more := self.notes[MAX_NOTES:]:
            return "\n".join([*lines, *self.notes[:MAX_NOTES], f"… (+{len(more)})"])
        return "\n".join([*lines, *self.notes])


def read_csv(path: str | Path, decimal: str | None = None, dates: str | None = None) -> Table:
    """`decimal` ("." or ",") and `dates` ("dmy" or "mdy") settle what the file leaves in doubt."""
    settings = {"decimal": decimal, "dates": dates}
    for option, setting in settings.items():
        if setting not in (None, *READERS[option]):
            names = ", ".join(f'{option}="{key}"' for key in READERS[option])
            raise ValueError(_("nothing on {name}. Try: {names}.", name=setting, names=names))
    rows = _split(_text_of(Path(path)))
    header = _header(rows)
    notes = [_left_out(row) for row in rows if row.line < header.line]
    body = _body([row for row in rows if row.line > header.line], header, notes)
    if not body:
        raise ValueError(_("The file needs a line of column names, then at least one row."))
    columns: dict[str, list[str]] = {}
    for title, *cells in zip(header.cells, *(row.cells for row in body), strict=True):
        if title or any(cells):
            name = identifier(title)
            while name in columns:
                name += "_2"
            columns[name] = cells
    return Table(read_columns(columns, [row.line for row in body], settings), notes)


def identifier(title: str) -> str:
    """A column's title as a name that SQL takes without quotes."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", title) if not unicodedata.combining(c))
    name = "_".join(re.findall(r"[^\W_]+", plain.lower()))[:50] or "unnamed"
    name = f"_{name}" if name[0].isdigit() else name
    with closing(sqlite3.connect(":memory:")) as db:
        try:
            is_free = db.execute(f'SELECT {name} FROM (SELECT 42 AS "{name}")').fetchone() == (42,)
        except sqlite3.Error:
            is_free = False
    return name if is_free else f"{name}_"


def _text_of(file: Path) -> str:
    if not file.is_file():
        names = ", ".join(map(str, sorted(Path("workspace").glob("*.[ctCT][sS][vV]"))))
        raise FileNotFoundError(_("nothing on {name}. Try: {names}.", name=file, names=names))
    if file.stat().st_size > MAX_BYTES:
        raise ValueError(
            _("The file is too large: the limit is {limit} MB.", limit=MAX_BYTES // 10**6)
        )
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(_("This is not UTF-8 text. Save the file again as “CSV UTF-8”.")) from None


def _split(text: str) -> list[Row]:
    """The rows that are not empty, cut by the separator that gives the most of them one width."""
    # The comma comes last, and so loses a tie: it may also be the decimal mark.
    separator = max("\t;|,", key=lambda mark: _evenness(text[:50_000], mark))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                raise ValueError(
                    _("Line {line} has over {limit} columns.", line=line, limit=MAX_COLUMNS)
                )
            if any(cells := [unicodedata.normalize("NFC", cell.strip()) for cell in cells]):
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            _("Line {line} cannot be read: check its quotation marks.", line=line)
        ) from None
    return rows


def _evenness(text: str, separator: str) -> int:
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    # A comma between digits in a row that another mark also cuts is a decimal comma.
    widths = Counter(
        len(cells)
        for cells in rows
        if len(cells) > 1 and not (separator == "," and re.search(r"[;\t]\d+$", cells[0]))
    )
    return max(widths.values(), default=0)


def _header(rows: list[Row]) -> Row:
    """The first row that is about as wide as the table: those above it are titles."""
    if not rows:
        raise ValueError(_("The file needs a line of column names, then at least one row."))
    extents = Counter(row.extent for row in rows)
    width = max(extents, key=lambda extent: (extents[extent], extent))
    header = next(
        row
        for row in rows
        if row.extent > width / 2 and not row.cells[0].startswith("# ") or row.extent >= width
    )
    values = [cell for cell in header.cells if is_value(cell)]
    if not all(re.fullmatch(r"(19|20)\d\d", cell) for cell in values):
        raise ValueError(
            _(
                "Line {line} should name the columns, but holds {cell}. Put a line of names first.",
                line=header.line,
                cell=values[0],
            )
        )
    below = rows[rows.index(header) + 1 :][:2]
    has_values = [any(map(is_value, row.cells)) for row in below]
    if has_values == [False, True] and "" in header.cells[: below[0].extent]:
        advice = _(
            "The column names run on to line {line}. Put them on one line.", line=below[0].line
        )
        raise ValueError(advice)
    return header


def _body(rows: list[Row], header: Row, notes: list[str]) -> list[Row]:
    width, body = len(header.cells), list[Row]()
    since_total, totals, lines = 0, 0, {row.line for row in rows}
    end = max((row.line for row in rows if row.extent >= min(header.extent, 2)), default=math.inf)
    for row in rows:
        if row.extent > width:
            advice = _(
                "Line {line} has more cells than there are column names. "
                "Put quotation marks around a value that holds the separator.",
                line=row.line,
            )
            raise ValueError(advice)
        padded = Row(row.line, (row.cells + [""] * width)[:width])
        says_total = header.extent > 1 and bool(TOTAL.match(next(filter(None, row.cells))))
        totals += says_total
        if (
            says_total
            and totals <= MAX_TOTALS
            and (_adds_up(padded, body[since_total:]) or _adds_up(padded, body))
        ):
            notes.append(_left_out(row))
            since_total = len(body)
            continue
        # A lone cell under the table is a remark, if a gap or its lack of separators sets it apart.
        is_remark = row.line > end and (len(row.cells) == 1 or end + 1 not in lines)
        if is_remark or padded.cells == header.cells:
            notes.append(_left_out(row))
            continue
        if says_total or row.line > end:
            notes.append(
                _("Line {line} is kept. If it is a total or a remark, delete it.", line=row.line)
            )
        elif len(row.cells) < header.extent:
            notes.append(_("Line {line} is short: its last columns are left empty.", line=row.line))
        body.append(padded)
    return body


def _adds_up(total: Row, rows: list[Row]) -> bool:
    """A row named Total may be a customer's: it is a total if it sums the rows above."""
    # A true total leaves the other text columns empty, so most rows are cleared at once.
    if sum(bool(cell) and not is_value(cell) for cell in total.cells) > 1:
        return False
    for cells in zip(total.cells, *(row.cells for row in rows), strict=True):
        for claimed, *values in readings(list(cells), "decimal").values():
            if claimed and math.isclose(claimed, sum(filter(None, values)), abs_tol=0.011):
                return True
    return False


def _left_out(row: Row) -> str:
    text = " ".join(filter(None, row.cells))[:40]
    return _("Line {line} is left out, as it is not data: {text}", line=row.line, text=text)
