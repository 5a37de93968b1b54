"""Ranked full-text search, and the tool that gives it to an agent."""

import re
import sqlite3
import textwrap
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from petit_agent.language import _
from petit_agent.taught.tools import read_file

MAX_QUERY_WORDS = 100
STOP_WORDS_TEXT = """
a about am an and any are as at be by can could did do does for from had has have how i if in into
is it its me my of on or our please s should so t that the their them there these they this to
was we were what when where which who why will with would you your
au aux avec c ca ce ces cet cette combien comment d dans de des dois doit du elle en est et faire
fait faut il ils j je l la le les lui m ma mes moi mon n ne nos notre nous ont ou par pas peut peux
pour pourquoi qu quand que quel quelle quelles quels qui quoi sa se ses si son sont suis sur ta te
tes ton tu un une vos votre vous y
"""
STOP_WORDS = set(STOP_WORDS_TEXT.split())


@dataclass
class Passage:
    id: str
    title: str
    text: str


@dataclass
class Hit:
    passage: Passage
    score: float  # higher is better


def keywords(text: str) -> list[str]:
    """The words that count, without capitals or accents."""
    text = unicodedata.normalize("NFKD", text).casefold().replace("œ", "oe")
    text = re.sub(r"[\u0300-\u036f]", "", text)
    return [word for word in re.findall(r"[^\W_]+", text) if word not in STOP_WORDS]


class Index:
    """Ranks passages by the keywords that they share with a query."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        self.passages = list(passages)
        self.db = sqlite3.connect(":memory:")
        columns = "title, text, tokenize=porter"
        self.db.execute(f"CREATE VIRTUAL TABLE docs USING fts5({columns})")
        for passage in self.passages:
            row = [" ".join(keywords(part)) for part in (passage.title, passage.text)]
            self.db.execute("INSERT INTO docs VALUES (?, ?)", row)

    def search(self, query: str, limit: int = 3) -> list[Hit]:
        words = list(dict.fromkeys(keywords(query)))[:MAX_QUERY_WORDS]
        if not words:
            return []
        rows = self.db.execute(
            "SELECT rowid, -bm25(docs, 2, 1) AS score FROM docs WHERE docs MATCH ? "
            "ORDER BY score DESC, rowid LIMIT ?",
            (" OR ".join(f'"{word}"' for word in words), limit),
        )
        return [Hit(self.passages[rowid - 1], score) for rowid, score in rows]


def read_passages() -> list[Passage]:
    """Each paragraph of the handbook, and of the files at the top of the workspace."""
    workspace = Path("workspace")
    files = [*(workspace / _("handbook")).glob("*"), *workspace.glob("*")]
    passages = []
    for file in sorted(file for file in files if file.is_file()):
        path = file.relative_to(workspace).as_posix()
        try:
            paragraphs = re.split(r"\n\s*\n", read_file(path))
        except (OSError, ValueError) as error:
            print(_("Skipped: {error}", error=error))
            continue
        pieces = [piece for text in paragraphs for piece in textwrap.wrap(text, 600)]
        for number, piece in enumerate(pieces, 1):
            passages.append(Passage(f"{path}#{number}", file.stem, piece))
    return passages


def search_docs(query: str) -> str:
    """Search the company's documents. Use it for any question about work.

    query: the question, or its main words
    """
    hits = Index(read_passages()).search(query)
    if not hits:
        return _("No document matches.")
    return "\n".join(f"[{hit.passage.id}] {hit.passage.text}" for hit in hits)
