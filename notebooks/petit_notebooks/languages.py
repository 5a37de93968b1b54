"""A language's folder, as the build reads it: settings, word lists and .po files."""

import re
import string
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import snowballstemmer
from babel.messages import Catalog
from babel.messages.pofile import PoFileError

from petit_build.paths import LOCALES
from petit_notebooks import line_of, read_text, slip
from petit_notebooks.course import Course, current_course
from petit_notebooks.po_files import read_catalogue

STEMMERS = sorted(
    file.stem.removesuffix("_stemmer")
    for file in Path(snowballstemmer.__file__).parent.glob("*_stemmer.py")
)
WORD_LISTS = ("practice.toml", "questions.toml", "needs.toml")
LANGUAGE_PACK = re.compile(r"jupyterlab-language-pack-[A-Za-z-]+(==[\w.]+)?")


def language_file(language: str, name: str) -> Path | None:
    files = (folder / name for folder in reversed(current_course().language_folders(language)))
    return next(filter(Path.is_file, files), None)


def read_toml(file: Path) -> dict[str, Any]:
    """It must have the keys of its English namesake."""
    try:
        content = tomllib.loads(read_text(file))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        raise slip(file, int(line[1]) if line else 1, error) from None
    for key, model in tomllib.loads(read_text(LOCALES / "en" / file.name)).items():
        is_optional = file.name == "needs.toml"  # Its keys are pages, and a page needs none.
        if type(content.get(key, model if is_optional else None)) is not type(model):
            problem = f"`{key}` must be given, as in {LOCALES / 'en' / file.name}."
            raise slip(file, line_of(f"{key} =", file), problem)
    return content


def word_list(language: str, name: str) -> Path | None:
    """A copy of the English one is there to be filled, and does not count yet."""
    file = language_file(language, name)
    is_copy = file and language != "en" and read_toml(file) == read_toml(LOCALES / "en" / name)
    return None if is_copy else file


def settings(language: str) -> dict[str, Any]:
    return _settings(current_course(), language)


@cache
def _settings(course: Course, language: str) -> dict[str, Any]:
    file = language_file(language, "language.toml") or LOCALES / "en" / "language.toml"
    found = read_toml(file)
    if found["stemmer"] not in ["", *STEMMERS]:
        choices = ", ".join(STEMMERS)
        raise slip(file, line_of("stemmer =", file), f'The stemmer is "" or one of: {choices}.')
    if found["jupyterlab"] and not LANGUAGE_PACK.fullmatch(found["jupyterlab"]):
        example = 'Give "" or a package such as "jupyterlab-language-pack-es-ES".'
        raise slip(file, line_of("jupyterlab =", file), example)
    return found


def read_po_file(file: Path) -> Catalog:
    read_text(file)
    try:
        return read_catalogue(file)
    except PoFileError as error:
        raise slip(
            file, error.lineno + 1, f"This is not a line of a .po file: {error.line}"
        ) from None


def placeholders(text: str) -> set[str] | None:
    """None for a text that `format` would refuse."""
    try:
        names = (name for _text, name, _spec, _conversion in string.Formatter().parse(text))
        return {name for name in names if name and name.isidentifier()}
    except ValueError:
        return None


def typeset(markdown: str, language: str) -> str:
    """Punctuation keeps to its word. Code is left alone."""
    before, after = (
        re.escape(settings(language)[f"no_break_{side}"]) for side in ("before", "after")
    )
    pattern = r"(```.*?```|`[^`\n]*`|<[^<>\n]*>)"
    pattern += rf"|(?<=[^\s|]) (?=[{before}](?!-))" if before else ""
    pattern += rf"|(?<=[{after}]) " if after else ""
    return re.sub(pattern, lambda found: found[1] or "\u00a0", markdown, flags=re.DOTALL)
