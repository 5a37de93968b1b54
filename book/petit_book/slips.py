"""Sphinx warns about a staged copy. Its author needs the file and the line that they wrote."""

import re
from pathlib import Path

import nbformat

from petit_notebooks import line_of
from petit_notebooks.course import current_course
from petit_notebooks.document import read_document

# MyST-NB numbers a notebook's lines as 10,000 for each cell, plus one, plus the line in it.
CELL_LINES = 10_000


def traced_back(output: str, staged: Path, sources: dict[str, str], language: str) -> str:
    course = current_course()

    def origin(found: re.Match) -> str:
        name, slug, line = found[1], found[2], int(found[3] or 1)
        if not (path := course.lesson(slug) or course.page(slug)):
            return str(found[0])
        text = sources[name]
        if name.endswith(".ipynb"):
            cell, line = divmod(line - 1, CELL_LINES)
            text = nbformat.v4.reads(text).cells[max(cell - 1, 0)].source
        nearby = text.replace("\u00a0", " ").split("\n")[max(line - 1, 0) :]
        # Its start alone, since the build may have taken a link out of it.
        written = next(filter(str.strip, nearby), "")[:40]
        po_name = read_document(path).po_name
        translated = (folder / po_name for folder in course.language_folders(language))
        for file in [path, *filter(Path.is_file, translated)]:
            if number := line_of(written, file, default=0):
                return f"{file}:{number}:"
        return f"{path}:"

    output = re.sub(r"\x1b\[[\d;]*m", "", output)
    place = re.compile(re.escape(str(staged)) + r".(([\w-]+)\.(?:md|ipynb))(?:\.rst)?:(\d*):?")
    warnings = [place.sub(origin, line) for line in output.split("\n") if place.search(line)]
    return "\n".join(warnings) or output
