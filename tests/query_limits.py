"""What lesson 19's query tool must refuse. This file runs in CPython and, as a cell, in Pyodide."""

import sqlite3
from pathlib import Path

from petit_agent.course.part4.database import run_query

REFUSED = {
    "authoriz": [
        "DELETE FROM data",
        "WITH x AS (SELECT 1) UPDATE data SET n = 0",
        "REPLACE INTO data VALUES (1, '')",
        "DROP TABLE data",
        "CREATE TEMP TABLE t AS SELECT 1",
        "ATTACH 'other.db' AS other",
        "VACUUM INTO 'other.db'",
        "PRAGMA writable_schema = ON",
        "BEGIN",
        "SELECT printf('%.*c', 2000000000, 'x')",
        "SELECT zeroblob(1000000000)",
        "WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i FROM r) SELECT COUNT(*) FROM r",
    ],
    "": ["SELECT * FROM pragma_database_list", "SELECT load_extension('x')"],
    "one statement": ["SELECT 1; DELETE FROM data"],
    "interrupted": ["SELECT COUNT(*) FROM data, data, data, data, data, data"],
    "too big": ["SELECT replace(text, 'x', text) FROM data"],
    "too long": ["SELECT text FROM data"],
    "too large": ["SELECT 1" + " " * 2000],
}


def verify_limits():
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.execute("CREATE TABLE data (n, text)")
    db.executemany("INSERT INTO data VALUES (?, ?)", [(n, "x" * 1000) for n in range(100)])
    for cause, queries in REFUSED.items():
        for sql in queries:
            try:
                run_query(db, sql, seconds=0.1 if cause == "interrupted" else 60)
            except (sqlite3.Error, ValueError) as error:
                assert cause in str(error), (sql, error)
            else:
                raise AssertionError(sql)
    assert run_query(db, "SELECT 0.1 + 0.2 AS s") == "s\n0.3"
    assert not Path("other.db").exists()
    assert run_query(db, "SELECT SUM(n) AS s FROM data") == "s\n4950"
    assert len(run_query(db, "SELECT n FROM data LIMIT 20").splitlines()) == 21
    assert len(run_query(db, "SELECT a.n FROM data a, data, data, data").splitlines()) == 22
