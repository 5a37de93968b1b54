"""The build's side of the catalogue of short texts. What a language lacks stays in English."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from petit_build.paths import LITE, PACKAGES
from petit_notebooks import read_text, slip
from petit_notebooks.course import Course, current_course
from petit_notebooks.languages import placeholders, read_po_file
from petit_notebooks.po_files import finished

_T_CALL = re.compile(r"""\bt\(\s*("(?:[^"\\]|\\.)*"|'[^'\\]*')""")


def translations(language: str) -> dict[str, str]:
    return _translations(current_course(), language)


@cache
def _translations(course: Course, language: str) -> dict[str, str]:
    found = {}
    for file in (
        f for folder in course.language_folders(language) for f in sorted(folder.glob("*.po"))
    ):
        for message in finished(read_po_file(file)):
            text, translation = str(message.id), str(message.string)
            if placeholders(text) not in (None, placeholders(translation)):
                raise slip(file, message.lineno or 1, "Keep each {name} of the original as it is.")
            found[text] = translation
    return found


def translate(text: str, language: str) -> str:
    return translations(language).get(text, text)


def page_messages(language: str) -> dict[str, str]:
    """What the page's scripts need to speak the language."""
    if language == "en":
        return {}
    return {text: translate(text, language) for text in sorted(set(script_texts()))}


def script_texts() -> Iterator[str]:
    for file in sorted((LITE / "src").rglob("*.ts")):
        yield from map(ast.literal_eval, _T_CALL.findall(file.read_text(encoding="utf-8")))


def template_texts() -> Iterator[str]:
    for file in sorted(PACKAGES["petit_book"].rglob("*.html")):
        yield from map(ast.literal_eval, _T_CALL.findall(file.read_text(encoding="utf-8")))


def python_texts() -> Iterator[str]:
    for file in (file for folder in PACKAGES.values() for file in sorted(folder.rglob("*.py"))):
        if file.parent.name != "lessons":  # The starter course has a catalogue of its own.
            yield from marked_in(file)


def marked_in(file: Path) -> Iterator[str]:
    """The literal first argument of every `_()`, `t()` and `translate()`."""
    for node in ast.walk(ast.parse(read_text(file))):
        match node:
            case ast.Call(ast.Name("_" | "t" | "translate"), [ast.Constant(str(text)), *_]):
                yield text
