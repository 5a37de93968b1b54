import sqlite3


def guard(action, table, name, *rest):
    if action == sqlite3.SQLITE_READ and table == "customers" and name in "phone":
        return sqlite3.SQLITE_DENY
    if action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION):
        return sqlite3.SQLITE_OK
    return sqlite3.SQLITE_DENY
