"""What 19-your-data shows: a database that a model may read, and nothing more."""

import sqlite3
import time
from contextlib import closing

from petit_agent.language import _


def only_read(action: int, table: str | None, name: str | None, *rest: object) -> int:
    """Say yes to reading and to harmless functions, and no to all else."""
    functions = """abs avg coalesce count date group_concat ifnull iif instr
        julianday lag length like lower max min nullif rank replace round
        row_number strftime substr sum total trim upper"""
    if action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ):
        return sqlite3.SQLITE_OK
    if action == sqlite3.SQLITE_FUNCTION and name in functions.split():
        return sqlite3.SQLITE_OK
    return sqlite3.SQLITE_DENY


def as_text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def run_query(db: sqlite3.Connection, sql: str, max_rows: int = 20, seconds: float = 2) -> str:
    """Run one query within limits, and return its rows as text."""
    deadline = time.monotonic() + seconds
    db.set_authorizer(only_read)
    db.setlimit(sqlite3.SQLITE_LIMIT_SQL_LENGTH, 2_000)
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 10_000)
    db.set_progress_handler(lambda: time.monotonic() > deadline, 100)
    try:
        with closing(db.execute(sql)) as cursor:
            names = [column[0] for column in cursor.description or []]
            rows = cursor.fetchmany(max_rows + 1)
    finally:
        db.set_progress_handler(None, 0)
    lines = [" | ".join(map(as_text, row)) for row in [names, *rows[:max_rows]]]
    if len(rows) > max_rows:
        lines.append(_("(Only the first {count} rows: there are more.)", count=max_rows))
    text = "\n".join(lines)
    if len(text) > 8_000:
        raise ValueError(_("the result is too long: ask for fewer columns or rows."))
    return text


def data_tools(db: sqlite3.Connection) -> dict:
    def get_schema() -> str:
        """Give the name and the columns of each table."""
        return run_query(db, "SELECT sql FROM sqlite_master")

    def query(sql: str) -> str:
        """Run one SQLite SELECT, and give its first rows."""
        return run_query(db, sql)

    return {"get_schema": get_schema, "query": query}


def bar_chart(rows: list, width: int = 16) -> None:
    """Draw a bar for each (label, number). A negative number gets a pale bar."""
    longest = max((abs(value or 0) for label, value in rows), default=0) or 1
    for label, value in rows:
        size = round(width * (value or 0) / longest)
        bar = "█" * size + "░" * -size
        print(f"{label!s:10} {bar} {as_text(value)}")
