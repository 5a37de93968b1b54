"""Ranked full-text search, and the tool that gives it to an agent."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from petit_agent.base.search.cutting import cut
from petit_agent.base.search.files import documents_in, report_skipped
from petit_agent.base.search.word_table import stems, word_table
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
        self.db = word_table(self.passages, keywords)

    def search(self, query: str, limit: int = 3) -> list[Hit]:
        words = list(dict.fromkeys(stems(keywords(query))))[:MAX_QUERY_WORDS]
        if not words:
            return []
        rows = self.db.execute(
            "SELECT rowid, -bm25(docs, 2, 1) AS score FROM docs WHERE docs MATCH ? "
            "ORDER BY score DESC, rowid LIMIT ?",
            (" OR ".join(f'"{word}"' for word in words), limit),
        )
        return [Hit(self.passages[rowid - 1], score) for rowid, score in rows]


def read_passages() -> list[Passage]:
    """Each paragraph or row of the handbook, and of the files at the top of the workspace."""
    workspace = Path("workspace")
    passages = []
    for file in documents_in(workspace, handbook=workspace / _("handbook")):
        path = file.relative_to(workspace).as_posix()
        try:
            for number, piece in cut(path, read_file(path)):
                passages.append(Passage(f"{path}#{number}", file.stem, piece))
        except (OSError, ValueError) as error:
            report_skipped(error)
    return passages


def search_docs(query: str) -> str:
    """Search the company's documents. Use it for any question about work.

    query: the question, or its main words
    """
    hits = Index(read_passages()).search(query)
    if not hits:
        return _("No document matches.")
    return "\n".join(f"[{hit.passage.id}] {hit.passage.text}" for hit in hits)
