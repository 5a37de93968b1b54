"""Cut a document into numbered pieces: a text by paragraph, a table by row."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest

from petit_agent.language import _

MAX_PIECE = 600
MAX_ROW = 2000


def cut(path: str, text: str) -> list[tuple[str, str]]:
    if not path.lower().endswith((".csv", ".tsv")):
        paragraphs = re.split(r"\n\s*\n", text)
        pieces = [piece for each in paragraphs for piece in short_pieces(each, MAX_PIECE)]
        return [(str(number), piece) for number, piece in enumerate(pieces, 1)]
    try:
        return list(labelled_rows(text))
    except csv.Error as error:
        raise ValueError(_("{path} is not valid CSV: {error}", path=path, error=error)) from None


def short_pieces(text: str, limit: int) -> list[str]:
    """A long text breaks after a line if it can, else after a sentence, else after a word."""
    pieces = [text.strip()]
    if len(pieces[0]) > limit:
        any_length, long = f".{{1,{limit}}}", f".{{{limit // 3},{limit}}}"
        ends = [rf"{any_length}\Z", rf"{long}(?=\n)", rf"{long}(?<=[.!?])(?=\s)"]
        pattern = "|".join([*ends, rf"{any_length}(?=\s)", any_length])
        pieces = re.findall(rf"(?s)(?=\S)(?:{pattern})", pieces[0])
    return [" ".join(piece.split()) for piece in pieces if piece]


def rows_of(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)


def layout(text: str, delimiter: str) -> tuple[int, int]:
    """How many of the first rows split into the same number of cells, and that number."""
    widths: Counter = Counter()
    with suppress(csv.Error):
        for row in islice(rows_of(text, delimiter), 100):
            widths[len(row)] += len(row) > 1
    return max(((count, width) for width, count in widths.items() if count), default=(0, 1))


def labelled_rows(text: str) -> Iterator[tuple[str, str]]:
    """Rows have the numbers that a spreadsheet shows, and each cell has its column's name."""
    delimiter = max(";\t,|", key=lambda each: layout(text, each)[0])
    width = layout(text, delimiter)[1]
    header: list[str] = []
    for number, row in enumerate(rows_of(text, delimiter), 1):
        cells = [cell.strip() for cell in row]
        # A title above the header fills few cells.
        if not header and (2 * sum(map(bool, cells)) > width or any(cells[width - 1 :])):
            header = cells
            continue
        pairs = zip_longest(header, cells, fillvalue="")
        labelled = [f"{name}: {cell}" if name else cell for name, cell in pairs if cell]
        for part, piece in enumerate(short_pieces("; ".join(labelled), MAX_ROW), 1):
            if part == 1:
                start = piece[:100]
                yield str(number), piece
            else:
                yield f"{number}.{part}", f"{start} … {piece}"
