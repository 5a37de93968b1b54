"""Read a course and its languages, and turn its lessons into notebooks."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from petit_build.errors import BuildError


class SourceError(BuildError):
    """A slip in a course's sources, worded for their author."""


def slip(file: Path, line: int, problem: object) -> SourceError:
    return SourceError(f"{file}:{line}: {problem}")


@contextmanager
def at(file: Path, line: int) -> Iterator[None]:
    """Give its place to a slip that does not know it."""
    try:
        yield
    except SourceError as error:
        raise slip(file, line, error) from None


def read_text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise slip(file, 1, "Save this file as UTF-8.") from None


def line_of(text: str, file: Path, start: int = 1, default: int | None = None) -> int:
    """The first line, from `start` on, that holds the text."""
    lines = list(enumerate(read_text(file).split("\n"), 1))[start - 1 :]
    found = (number for number, line in lines if text.strip() and text.strip() in line)
    return next(found, start if default is None else default)
