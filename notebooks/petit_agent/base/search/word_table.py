"""SQLite's full-text table of some passages, built again only when they change."""

import re
import sqlite3
from collections.abc import Callable, Iterable
from functools import lru_cache

from petit_agent.language import get_language, language_data


@lru_cache(maxsize=200_000)
def keyword_stem(word: str, language: str) -> str:
    if not word.isalpha():
        return word
    from petit_agent.language.stems import stem  # late: only a search pays for the library

    for bare, accented in language_data(language)["accented_endings"].items():
        word = re.sub(f"{bare}(?=s?$)", accented, word)
    return stem(word, language)


def stems(words: Iterable[str]) -> list[str]:
    language = get_language()
    return [keyword_stem(word, language) for word in words]


def word_table(passages: Iterable, keywords: Callable) -> sqlite3.Connection:
    """The table `docs`: for each passage in turn, the stems of its title and of its text."""
    return _build(tuple((each.title, each.text) for each in passages), keywords, get_language())


@lru_cache(maxsize=4)
def _build(passages: tuple, keywords: Callable, _language: str) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", check_same_thread=False)
    rows = ([" ".join(stems(keywords(part))) for part in passage] for passage in passages)
    with db:
        db.execute("CREATE VIRTUAL TABLE docs USING fts5(title, text)")
        db.executemany("INSERT INTO docs VALUES (?, ?)", rows)
    return db
