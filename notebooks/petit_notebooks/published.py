"""A lesson's notebook with its outputs, as the site gives it to readers."""

import json
from copy import deepcopy
from functools import cache
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from petit_agent.course.checks import EXERCISES
from petit_build.cache import cached
from petit_build.paths import NOTEBOOKS
from petit_notebooks import slip
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.course import Course, current_course
from petit_notebooks.execute import execute
from petit_notebooks.generate import notebooks_of
from petit_notebooks.package import checked_in, course_package, own_checks
from petit_notebooks.source import Lesson, Text, read_lesson


def published_notebook(slug: str, language: str) -> NotebookNode:
    return deepcopy(_published(current_course(), slug, language))


@cache
def _published(course: Course, slug: str, language: str) -> NotebookNode:
    """The outputs are the stored ones if the code is the same. Otherwise the lesson is run."""
    lesson = read_lesson(slug, language)
    notebook = next(iter(notebooks_of(lesson).values()))

    def run(folder: Path) -> None:
        execute(copy := deepcopy(notebook), lesson)
        nbformat.write(copy, folder / "run.ipynb")

    stored = NOTEBOOKS / lesson.code_language / f"{slug}.ipynb"
    done = _read(stored) if stored.exists() else None
    if not done or _code(done) != _code(notebook):
        inputs = [_code(notebook), course_package().parent.name]
        done = _read(cached(f"outputs-{lesson.code_language}-{slug}", inputs, run) / "run.ipynb")
    for cell, ran in zip(_code_cells(notebook), _code_cells(done), strict=True):
        cell.outputs, cell.execution_count = ran.outputs, ran.execution_count
    return notebook


def _read(file: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.from_dict(nbformat.v4.reads(file.read_text(encoding="utf-8")))
    return notebook


def _code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _code(notebook: NotebookNode) -> str:
    return json.dumps([(cell.source, cell.metadata.get("tags")) for cell in _code_cells(notebook)])


def require_sound_lessons() -> list[Lesson]:
    """Read every edition of every lesson, and refuse what only shows in the course as a whole."""
    checked = {id for ids in EXERCISES.values() for id in ids}
    checked |= {id for file in own_checks().values() for id in checked_in(file)}
    languages = current_course().languages
    lessons = [read_lesson(slug, language) for slug in lesson_slugs() for language in languages]
    owners: dict[str, Path] = {}
    for lesson in lessons:
        quizzes = [block for block in lesson.blocks if isinstance(block, Text) and block.quiz]
        tasks = [(it.id, it.line) for it in lesson.exercises]
        for id, line in [*tasks, *((str(it.quiz), it.line) for it in quizzes)]:
            if owners.setdefault(id, lesson.path) != lesson.path:
                raise slip(lesson.path, line, f"The id `{id}` is also in {owners[id].name}.")
        for id, line in tasks:
            if id not in checked:
                name, file = f"check_{id.replace('-', '_')}", lesson.path.with_suffix(".py").name
                raise slip(lesson.path, line, f"Write this exercise's `{name}` in {file}.")
    return lessons
