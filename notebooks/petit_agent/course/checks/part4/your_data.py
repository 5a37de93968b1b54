"""Checks for 19-your-data."""

import sqlite3
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

from petit_agent.grading.attempt import Attempt, Outcome
from petit_agent.language import _

MAX_ROWS_READ = 5_000


def check_fix_query(attempt: Attempt) -> None:
    takings = attempt.function("takings")
    cases: list[list[tuple]] = [
        [("Lyon", 3, 2, "paid")],
        [("Lyon", 3, 2, "paid"), ("Lyon", 1, 40, "unpaid"), ("Brest", 1, 9, "cancelled")],
        [("Brest", 1, 30, "paid"), ("Lyon", 9, 5, "paid"), ("Paris", 2, 4, "paid")],
        [("Lyon", 1, 2.5, "paid"), ("Lyon", 1, 2.5, "paid"), ("Lyon", 3, 0.25, "paid")],
        [],
    ]
    # Each town is a hundred times the one before, so that no two can tie.
    cases.append(
        [
            (town, attempt.random.randint(1, 5), attempt.random.randint(1, 9) * 100**rank, status)
            for rank, town in enumerate(attempt.words(7))
            for status in ("paid", attempt.word(), "paid")
        ]
    )
    for rows in cases:
        totals = Counter[str]()
        for town, quantity, price, status in rows:
            if status == "paid":
                totals[town] += quantity * price
        wanted = totals.most_common()
        with closing(sqlite3.connect(":memory:")) as db:
            db.execute(
                "CREATE TABLE sales (town TEXT, quantity INTEGER, price NUMERIC, status TEXT)"
            )
            db.executemany("INSERT INTO sales VALUES (?, ?, ?, ?)", rows)
            outcome = attempt.run(f"takings(db); sales = {rows}", partial(takings, db))
        found = outcome.returned(repr(wanted))
        advice = _("Add up quantity times price for each town, over its paid sales only.")
        if (
            isinstance(found, list)
            and len(found) == len(wanted)
            and all(row in found for row in wanted)
        ):
            advice = _("The totals are right, but not in the order asked: largest first.")
        outcome.expect(wanted, advice)


def check_hide_column(attempt: Attempt) -> None:
    guard, table, column = attempt.function("guard"), f"t_{attempt.word()}", attempt.word()
    allowed = [
        "SELECT name FROM customers",
        "SELECT phone FROM suppliers",
        "SELECT COUNT(*), MAX(name), hex(name) FROM customers",
        "SELECT COUNT(*) FROM customers",
        f"SELECT {column}, phone_type, one FROM customers",
        "SELECT phone FROM customer, (SELECT phone AS old FROM old_customers)",
        f"SELECT * FROM {table}",
    ]
    denied = [
        "SELECT phone FROM customers",
        "SELECT * FROM customers",
        "SELECT name FROM customers WHERE phone LIKE '06%'",
        "DELETE FROM suppliers",
        "UPDATE customers SET name = ''",
        "INSERT INTO suppliers VALUES ('')",
        "DROP TABLE suppliers",
        "ALTER TABLE suppliers ADD note",
        "ATTACH ':memory:' AS other",
        "PRAGMA user_version = 1",
        "BEGIN",
        "SAVEPOINT a",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i FROM n) SELECT i FROM n",
    ]
    for sql in [*allowed, *denied]:
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            db.execute(f"CREATE TABLE customers (name, phone, phone_type, one, {column})")
            for other in "suppliers", "customer", "old_customers":
                db.execute(f"CREATE TABLE {other} (phone)")
            db.execute(f"CREATE TABLE {table} (name, phone)")
            actions = _actions_of(db, sql)
        for action in actions:
            _authorizes(attempt, guard, sql, action)


def _actions_of(db: sqlite3.Connection, sql: str) -> list[tuple]:
    """What SQLite asks an authorizer about. It would hide the errors of the learner's own."""
    actions = []

    def note(*action: Any) -> int:
        actions.append(action)
        return sqlite3.SQLITE_OK

    db.set_authorizer(note)
    db.execute(sql)
    return actions


def _authorizes(attempt: Attempt, guard: Callable, sql: str, action: tuple) -> None:
    reads = sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION
    is_allowed = action[0] in reads and action[1:3] != ("customers", "phone")
    names = "SELECT READ FUNCTION DELETE UPDATE INSERT DROP_TABLE ALTER_TABLE ATTACH PRAGMA"
    names += " TRANSACTION SAVEPOINT RECURSIVE"
    known = {getattr(sqlite3, f"SQLITE_{name}"): f"SQLITE_{name}" for name in names.split()}
    given = f"{sql} → guard({known.get(action[0], action[0])}, {action[1]!r}, {action[2]!r}, …)"
    outcome = attempt.run(given, partial(guard, *action))
    verdicts = {sqlite3.SQLITE_OK: "SQLITE_OK", sqlite3.SQLITE_DENY: "SQLITE_DENY"}
    expected = "SQLITE_OK" if is_allowed else "SQLITE_DENY"
    value = outcome.returned(expected)
    actual = verdicts.get(value, "") if type(value) is int else ""
    if not actual:
        outcome.fail(_("Return `sqlite3.SQLITE_OK` or `sqlite3.SQLITE_DENY`."), expected)
    if actual != expected:
        advice = (
            _("Your authorizer must allow this action.")
            if is_allowed
            else _("Your authorizer must deny this action.")
        )
        outcome.fail(advice, expected, actual)


def check_first_rows(attempt: Attempt) -> None:
    first_rows = attempt.function("first_rows")
    cases = [(3, 2, ""), (1, 2, ""), (2, 2, ""), (0, 2, ""), (2, 1, ""), (30, 25, ""), (25, 25, "")]
    cases += [(5, 3, " LIMIT 2"), (5, 2, " LIMIT 4"), (5, 3, " ORDER BY 1 DESC LIMIT 3")]
    for size, limit, ending in cases:
        with closing(sqlite3.connect(":memory:")) as db:
            db.execute("CREATE TABLE data (name, number)")
            rows = [(word, number) for number, word in enumerate(attempt.words(size))]
            db.executemany("INSERT INTO data VALUES (?, ?)", rows)
            sql = f"SELECT * FROM data{ending}"
            given = f"first_rows(db, {sql!r}, {limit}); {_('rows in data: {count}', count=size)}"
            whole = db.execute(sql).fetchall()
            _cuts(attempt.run(given, partial(first_rows, db, sql, limit)), whole, limit)
    read = []

    def counted(number: int) -> int:
        read.append(number)
        return number

    with closing(sqlite3.connect(":memory:")) as db:
        db.create_function("counted", 1, counted)
        db.execute(
            "CREATE VIEW huge AS WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n "
            f"WHERE counted(i) < {MAX_ROWS_READ}) SELECT i FROM n"
        )
        sql = "SELECT * FROM huge"
        outcome = attempt.run(f"first_rows(db, {sql!r}, 2)", partial(first_rows, db, sql, 2))
    if len(read) >= MAX_ROWS_READ:
        advice = _("Your function made SQLite read far more rows than it needs.")
        needed, actual = (_("rows read: {count}", count=count) for count in (3, len(read)))
        outcome.fail(advice, needed, actual)
    _cuts(outcome, [(1,), (2,), (3,)], 2)


def _cuts(outcome: Outcome, whole: list, limit: int) -> None:
    wanted = whole[:limit], len(whole) > limit
    pair = outcome.returned(repr(wanted))
    if not isinstance(pair, tuple | list) or len(pair) != 2 or pair[0] != wanted[0]:
        outcome.fail(
            _("Return a pair, starting with the list of the first `limit` rows."), repr(wanted)
        )
    if pair[1] is not wanted[1]:
        advice = _("The second value is `True` only if rows were left out, and otherwise `False`.")
        outcome.fail(advice, repr(wanted))
