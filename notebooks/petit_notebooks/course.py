"""A course is a folder with Jupyter Book's `_config.yml` and `_toc.yml`. Ours is book/.

Each file is looked for in that folder first, and then among ours.
"""

import difflib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import yaml

from petit_build.paths import BOOK, LESSONS, LOCALES
from petit_notebooks import SourceError, line_of, read_text, slip
from petit_notebooks.po_files import is_published

# In the environment, because Sphinx and the lessons' tests run in processes of their own.
VARIABLE = "PETIT_AGENT_COURSE"
LANGUAGE_CODE = re.compile("[a-z]{2}")
SETTINGS = ("title", "author", "languages")


@dataclass
class Part:
    caption: str
    slugs: list[str]


@dataclass(eq=False)
class Course:
    folder: Path

    def _first(self, name: str, ours: Path) -> Path | None:
        return next((file for file in (self.folder / name, ours) if file.is_file()), None)

    def lesson(self, slug: str) -> Path | None:
        return self._first(f"lessons/{slug}.md", LESSONS / f"{slug}.md")

    def page(self, slug: str) -> Path | None:
        return self._first(f"pages/{slug}.md", BOOK / "pages" / f"{slug}.md")

    def figure(self, name: str) -> Path | None:
        return self._first(f"lessons/figures/{name}.svg", LESSONS / "figures" / f"{name}.svg")

    def language_folders(self, language: str) -> list[Path]:
        """Ours, then the one that this course's translators write in, whose texts win."""
        own = LOCALES if self.folder == BOOK else self.folder / "locales"
        return list(dict.fromkeys([LOCALES / language, own / language]))

    @cached_property
    def config(self) -> dict[str, Any]:
        file = self.folder / "_config.yml"
        config = _read_yaml(file)
        for key, value in config.items():
            if key not in SETTINGS:
                problem = f"`{key}` is not a setting of a course. These are: {', '.join(SETTINGS)}."
            elif key != "languages" and not isinstance(value, str | None):
                problem = f"Put the {key} between quotation marks."
            else:
                continue
            raise slip(file, line_of(f"{key}:", file), problem)
        return config

    @property
    def title(self) -> str:
        return self.config.get("title") or "Petit Agent"

    @property
    def author(self) -> str:
        return self.config.get("author") or ""

    @cached_property
    def languages(self) -> list[str]:
        """The editions: those listed, or else all but the drafts. The first is the default."""
        if "languages" not in self.config:
            folders = (each.parent.glob("[a-z][a-z]/") for each in self.language_folders("en"))
            found = {folder.name for group in folders for folder in group if is_published(folder)}
            return ["en", *sorted(found - {"en"})]
        file, listed = self.folder / "_config.yml", self.config["languages"]
        line = line_of("languages:", file)
        if not listed or not isinstance(listed, list):
            raise slip(file, line, "Give a list of languages, as in [en, fr].")
        # YAML reads Norwegian's code as false.
        codes = ["no" if code is False else str(code) for code in listed]
        for code in codes:
            if not self.has_language(code):
                advice = f"Start it with: petit-agent translate {code} --prepare"
                raise slip(file, line, f"There is no language `{code}`. {advice}")
        return list(dict.fromkeys(codes))

    def has_language(self, code: str) -> bool:
        settings = (folder / "language.toml" for folder in self.language_folders(code))
        return bool(LANGUAGE_CODE.fullmatch(code)) and any(map(Path.is_file, settings))

    @cached_property
    def parts(self) -> list[Part]:
        file = self.folder / "_toc.yml"
        contents = _read_yaml(file)
        try:
            parts = [
                Part(
                    str(part.get("caption") or ""), [str(each["file"]) for each in part["chapters"]]
                )
                for part in contents.get("parts") or [contents]
            ]
        except (AttributeError, KeyError, TypeError):
            shape = "Each of the `parts:` has `chapters:`, and each of those is `- file: NAME`."
            raise slip(file, line_of("parts:", file), shape) from None
        if contents.get("root", "index") != "index":
            raise slip(file, line_of("root:", file), "The root is `index`: pages/index.md.")
        seen = ["index"]
        for slug in (slug for part in parts for slug in part.slugs):
            if problem := self._fault_of(slug, seen):
                raise slip(file, line_of(f": {slug}", file), problem)
            seen.append(slug)
        if not any(map(self.lesson, seen)):
            raise slip(file, 1, "List at least one lesson.")
        return [part for part in parts if part.slugs]

    def _fault_of(self, slug: str, seen: list[str]) -> str:
        if slug in seen:
            return f"`{slug}` is listed twice."
        if not re.fullmatch(r"[\w-]+", slug, re.ASCII):
            return f"For `{slug}`, give a name of letters, digits and dashes: no folder, no .md."
        if self.lesson(slug) or self.page(slug):
            return ""
        folders = self.folder / "lessons", self.folder / "pages", LESSONS, BOOK / "pages"
        names = [file.stem for folder in folders for file in folder.glob("*.md")]
        guess = "".join(f" Is it {name}?" for name in difflib.get_close_matches(slug, names, 1))
        return f"There is no lessons/{slug}.md or pages/{slug}.md.{guess}"

    @property
    def slugs(self) -> list[str]:
        return ["index", *(slug for part in self.parts for slug in part.slugs)]


def our_languages() -> list[str]:
    return _course_in(str(BOOK)).languages


def _read_yaml(file: Path) -> dict[str, Any]:
    if not file.is_file():
        advice = "Start a course with: petit-agent new DIR"
        raise SourceError(f"{file.parent} has no {file.name}. {advice}")
    try:
        content = yaml.safe_load(read_text(file)) or {}
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        raise slip(file, mark.line + 1 if mark else 1, f"This is not YAML: {problem}.") from None
    if not isinstance(content, dict):
        raise slip(file, 1, "Write each setting as `name: value`.")
    return content


@cache
def _course_in(folder: str) -> Course:
    return Course(Path(folder))


def current_course() -> Course:
    return _course_in(os.environ.get(VARIABLE) or str(BOOK))


@contextmanager
def using(folder: Path | None) -> Iterator[Course]:
    """Work on the course in this folder, or on ours, as its files now are."""
    before = os.environ.get(VARIABLE, "")
    os.environ[VARIABLE] = str(folder.resolve() if folder else BOOK)
    _course_in.cache_clear()
    try:
        yield current_course()
    finally:
        os.environ[VARIABLE] = before
