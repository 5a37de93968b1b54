"""The package `petit_agent` as a course's readers get it: with its languages and its own checks."""

import ast
import json
import shutil
from functools import cache
from pathlib import Path

from petit_build.cache import cached, source_files
from petit_build.paths import LOCALES, PACKAGE
from petit_notebooks import read_text, slip
from petit_notebooks.catalogue import translations
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.course import Course, current_course, our_languages
from petit_notebooks.document import read_document
from petit_notebooks.languages import WORD_LISTS, language_file, settings, word_list
from petit_notebooks.po_files import compiled


def own_checks() -> dict[str, Path]:
    """A module's name in the package -> the file beside a lesson that it is a copy of."""
    lessons = filter(None, map(current_course().lesson, lesson_slugs()))
    files = filter(Path.is_file, (lesson.with_suffix(".py") for lesson in lessons))
    return {f"own_{file.stem.replace('-', '_')}": file for file in files}


def checked_in(file: Path) -> list[str]:
    """The exercises that a file has a `check_` function for."""
    try:
        body = ast.parse(read_text(file)).body
    except SyntaxError as error:
        raise slip(file, error.lineno or 1, f"SyntaxError: {error.msg}") from None
    names = (node.name for node in body if isinstance(node, ast.FunctionDef))
    return [name[6:].replace("_", "-") for name in names if name.startswith("check_")]


def package_languages() -> list[str]:
    """A lesson runs in the language that it was written in, if need be."""
    course = current_course()
    lessons = filter(None, map(course.lesson, lesson_slugs()))
    return sorted(
        {*our_languages(), *course.languages, *(read_document(it).language for it in lessons)}
    )


def course_package() -> Path:
    return _package_of(current_course())


@cache
def _package_of(course: Course) -> Path:
    ours = (file for file in source_files(PACKAGE) if not file.is_relative_to(LOCALES))
    copied = {file.relative_to(PACKAGE).as_posix(): file for file in ours}
    checks, languages = own_checks(), package_languages()
    copied |= {f"course/checks/{module}.py": file for module, file in checks.items()}
    locales = LOCALES.relative_to(PACKAGE).as_posix()
    for language in languages:
        settings(language)
        files = [word_list(language, name) for name in WORD_LISTS]
        for file in filter(None, [language_file(language, "language.toml"), *files]):
            copied[f"{locales}/{language}/{file.name}"] = file
    exercises = json.dumps({module: checked_in(file) for module, file in checks.items()})
    catalogues = {language: translations(language) for language in languages if language != "en"}

    def build(folder: Path) -> None:
        package = folder / PACKAGE.name
        for name, file in copied.items():
            (package / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, package / name)
        (package / "course/checks/own.json").write_text(exercises, encoding="utf-8")
        for language, texts in catalogues.items():
            (package / locales / f"{language}.mo").write_bytes(compiled(texts.items()))

    inputs: list[Path | str] = [Path(__file__), *copied, *copied.values(), json.dumps(catalogues)]
    return cached("package", inputs, build) / PACKAGE.name
