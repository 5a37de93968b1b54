"""Three ways to remember: recent messages, a running summary, and facts on disk."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from petit_agent.language import _
from petit_agent.messages import why_unfinished


def window(messages: list, size: int) -> list:
    """The system messages, then the latest whole exchanges that fit in size."""
    roles = ("system", "developer")  # two names for the same thing
    system = [message for message in messages if message["role"] in roles]
    others = [message for message in messages if message["role"] not in roles]
    asked = [i for i, message in enumerate(others) if message["role"] == "user"]
    latest = max(asked, default=0)
    start = min(max(len(others) - size, 0), latest)
    while start < latest and others[start]["role"] != "user":
        start += 1
    return system + others[start:]


def summarize(model: Callable, summary: str, messages: list) -> str:
    """Fold some old messages into the summary so far."""
    lines = [_("Update this summary. Keep names, facts and decisions."), summary]
    for message in messages:
        if message.get("content"):
            lines.append(f"{message['role']}: {message['content']}")
    reply = model([{"role": "user", "content": "\n".join(lines)}], [])
    if why_unfinished(reply) or not reply.get("content"):
        raise ValueError(_("No whole summary came back: keep the messages."))
    return str(reply["content"])


def run_sql(statement: str, values: tuple = ()) -> list:
    """Run one statement on the database of facts, and return its rows."""
    file = Path("workspace/memory/facts.db")
    file.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        db.execute("CREATE TABLE IF NOT EXISTS facts (key PRIMARY KEY, value)")
        return db.execute(statement, values).fetchall()


def remember(key: str, value: str) -> str:
    """Remember a fact about the user, for later conversations."""
    run_sql("REPLACE INTO facts VALUES (?, ?)", (key.strip().lower(), value))
    return _("Saved: {key} = {value}", key=key, value=value)


def recall() -> str:
    """Recall the facts saved about the user."""
    facts = [f"{key} = {value}" for key, value in run_sql("SELECT * FROM facts")]
    return "\n".join(facts) or _("Nothing is saved yet.")
