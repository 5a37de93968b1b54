"""A lesson or a page: written in one language, with its prose translated in a .po file."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from jupytext.myst import MystMetadataParsingError, myst_to_notebook
from nbformat import NotebookNode

from petit_notebooks import line_of, read_text, slip
from petit_notebooks.catalogue import translate
from petit_notebooks.course import Course, current_course
from petit_notebooks.languages import read_po_file, settings, typeset
from petit_notebooks.links import without_dead_links
from petit_notebooks.po_files import finished

# A translator's entry is a block of prose, cut again before each heading.
SECTION = re.compile(r"\n\n(?=(?:\([\w-]+\)=\n)?##+ )")
OLD_BLOCK = re.compile(r'^\+\+\+ \{.*"lang":.*', re.MULTILINE)


@dataclass
class Document:
    path: Path
    metadata: dict[str, Any]
    cells: list[tuple[int, NotebookNode]]  # each with the line where it starts

    @property
    def language(self) -> str:
        return str(self.metadata.get("language", "en"))

    @property
    def po_name(self) -> str:
        return f"{self.path.parent.name}/{self.path.stem}.po"

    def entries(self) -> list[str]:
        blocks = [cell.source.strip() for _line, cell in self.cells if cell.cell_type == "markdown"]
        texts = [self.metadata.get("description"), *(s for b in blocks for s in SECTION.split(b))]
        return list(dict.fromkeys(filter(None, texts)))


def read_document(path: Path) -> Document:
    return _read_document(current_course(), path)


@cache
def _read_document(course: Course, path: Path) -> Document:
    text = read_text(path)
    if old := OLD_BLOCK.search(text):
        advice = f"A file holds one language. Run: petit-agent upgrade {path}"
        raise slip(path, line_of(old[0], path), advice)
    try:
        notebook = myst_to_notebook(text, add_source_map=True)
    except (MystMetadataParsingError, TypeError, ValueError) as error:
        place = re.search(r"at line (\d+)", str(error))
        problem = f"These options cannot be read. {error}"
        raise slip(path, int(place[1]) if place else 1, problem) from None
    lines = [max(line, 1) for line in notebook.metadata.source_map]
    document = Document(path, notebook.metadata, list(zip(lines, notebook.cells, strict=True)))
    if not course.has_language(document.language):
        raise slip(path, line_of("language:", path), f"There is no language `{document.language}`.")
    if not isinstance(document.metadata.get("description", ""), str):
        raise slip(path, line_of("description:", path), "The description is one sentence.")
    line, first = document.cells[0] if document.cells else (1, None)
    if not first or first.cell_type != "markdown" or not first.source.strip().startswith("# "):
        raise slip(path, line, "The text must start with its `# Title`.")
    return document


def key_of(text: str) -> str:
    """Wrapping a paragraph anew leaves its translation fresh."""
    return " ".join(text.split())


class Prose:
    """A document's texts in one language. Those that it lacks stay as they were written."""

    def __init__(self, document: Document, language: str) -> None:
        self.document, self.language = document, language
        folders = current_course().language_folders(language)
        files = [folder / document.po_name for folder in folders if language != document.language]
        self.known = {
            key_of(str(message.id)): (str(message.string).strip(), file, message.lineno or 1)
            for file in filter(Path.is_file, files)
            for message in finished(read_po_file(file))
        }
        entries = document.entries() if language != document.language else []
        self.missing = [text for text in entries if key_of(text) not in self.known]
        self.is_untranslated = bool(entries) and self.missing == entries

    def place(self, block: str, line: int) -> tuple[Path, int]:
        """Where the block's first words were written or translated."""
        first = SECTION.split(block.strip())[0]
        return self.known.get(key_of(first), ("", self.document.path, line))[1:]

    def block(self, block: str, line: int) -> str:
        sections = [self._section(section, line) for section in SECTION.split(block.strip())]
        if self.document.metadata.get("sorted"):
            sections[1:] = sorted(sections[1:], key=_alphabetically)
        return "\n\n".join(sections)

    def _section(self, original: str, line: int) -> str:
        found = self.known.get(key_of(original))
        text, file, line = found or (original, self.document.path, line)
        if found and _outline(text) != _outline(original):
            problem = "Keep the original's `#` heading, `(label)=`, and `[x]` in the same place."
            raise slip(file, line, problem)
        text = without_dead_links(text, file, line)
        return typeset(text, self.language if found else self.document.language)

    def note(self) -> str:
        """What a reader must be told if some of the prose is in another language."""
        if not self.missing:
            return ""
        note = (
            translate("This page is not translated. Its language: {name}.", self.language)
            if self.is_untranslated
            else translate(
                "Some passages are not translated, or have changed since. Their language: {name}.",
                self.language,
            )
        )
        return typeset(note.format(name=settings(self.document.language)["name"]), self.language)


def _outline(markdown: str) -> list[str]:
    return re.findall(r"\A(?:\([\w-]+\)=\n)?#+ |^- \[[ x]\]", markdown, re.MULTILINE)


def _alphabetically(section: str) -> str:
    title = section.partition("# ")[2].partition("\n")[0]
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", title.casefold()))


def page_text(path: Path, language: str) -> tuple[str, str]:
    """A page, which has no live code, and its note."""
    prose, blocks = Prose(read_document(path), language), []
    for line, cell in prose.document.cells:
        if cell.cell_type != "markdown":
            raise slip(path, line, "Only a file in lessons/ can have code cells.")
        blocks.append(prose.block(cell.source, line))
    return "\n\n".join(blocks) + "\n", prose.note()
