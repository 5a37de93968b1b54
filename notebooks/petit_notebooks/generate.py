"""Turn a lesson into notebooks: the one that readers get, and the one with its solutions."""

import base64
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from petit_build.paths import NOTEBOOKS
from petit_notebooks.catalogue import translate
from petit_notebooks.figures import figure_svg
from petit_notebooks.quiz import quiz_markdown
from petit_notebooks.source import Code, Exercise, Lesson, Text

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def notebooks_of(lesson: Lesson) -> dict[Path, NotebookNode]:
    """Each notebook of a lesson, without outputs, by the file that stores it."""
    folder, name = NOTEBOOKS / lesson.language, f"{lesson.slug}.ipynb"
    notebooks = {folder / name: _notebook(lesson, list(_lesson_cells(lesson)))}
    if lesson.exercises:
        solved = [_checked_cell(exercise, exercise.solution) for exercise in lesson.exercises]
        notebooks[folder / "solutions" / name] = _notebook(lesson, [_start_cell(lesson), *solved])
    return notebooks


def _notebook(lesson: Lesson, cells: list[NotebookNode]) -> NotebookNode:
    opening = lesson.blocks[0]
    assert isinstance(opening, Text) and opening.markdown.startswith("# ")
    about = {
        "slug": lesson.slug,
        "language": lesson.language,
        "title": opening.markdown.partition("\n")[0].removeprefix("# "),
        "description": lesson.description,
        "minutes": lesson.minutes,
        "revision": hashlib.sha256(str([cell.source for cell in cells]).encode()).hexdigest()[:12],
        **({"note": lesson.note} if lesson.note else {}),
    }
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, "petit_agent": about}
    notebook: NotebookNode = new_notebook(cells=cells, metadata=metadata)
    return notebook


def _lesson_cells(lesson: Lesson) -> Iterator[NotebookNode]:
    anchor, count = "title", 0
    for position, block in enumerate(lesson.blocks):
        if isinstance(block, Text):
            count += 1
            yield _text_cell(block, f"{anchor}-text-{count}", lesson.language)
        else:
            anchor, count = block.id, 0
        if isinstance(block, Code):
            yield new_code_cell(block.source, id=block.id, metadata={"tags": block.tags})
        if isinstance(block, Exercise):
            yield from _exercise_cells(block, lesson.language)
        if position == 0:
            if lesson.note:  # The book shows it in its own way.
                tags = {"tags": ["remove-cell"]}
                yield new_markdown_cell(f"> {lesson.note}", id="language-note", metadata=tags)
            yield _start_cell(lesson)


def _start_cell(lesson: Lesson) -> NotebookNode:
    comment = translate(
        "Run this first. In your own Jupyter, install the course's package: see its README.",
        lesson.code_language,
    )
    call = f'start_lesson("{lesson.code_language}")'
    code = f"# {comment}\nfrom petit_agent import start_lesson\n\n{call}"
    cell: NotebookNode = new_code_cell(
        code, id="start", metadata={"tags": ["setup", "remove-cell"]}
    )
    return cell


def _text_cell(text: Text, id: str, language: str) -> NotebookNode:
    markdown = quiz_markdown(text.quiz, text.markdown, language) if text.quiz else text.markdown
    markdown = re.sub(r"\]\((?=[\w-]+\.html)", f"](../../../{language}/", markdown)
    cell: NotebookNode = new_markdown_cell(markdown, id=id)
    if text.figure:
        alternative = " ".join(text.markdown.split("\n"))
        drawing = base64.b64encode(figure_svg(text.figure, language).encode()).decode()
        # JupyterLab refuses an SVG attachment, but shows the same image from a data address.
        cell.source = f"![{alternative}](data:image/svg+xml;base64,{drawing})"
        cell.metadata.figure = {"name": text.figure, "alt": alternative}
    return cell


def _checked_cell(exercise: Exercise, code: str) -> NotebookNode:
    cell: NotebookNode = new_code_cell(f"%%check {exercise.id}\n{code}", id=exercise.id)
    return cell


def _exercise_cells(exercise: Exercise, language: str) -> Iterator[NotebookNode]:
    cell = _checked_cell(exercise, exercise.starter)
    # A stored "Not yet" would greet a reader who has tried nothing.
    cell.metadata.tags = ["nbval-ignore-output", *exercise.tags]
    cell.metadata.exercise = {
        "id": exercise.id,
        "hints": exercise.hints,
        "solution": exercise.solution,
        "reasoning": exercise.reasoning,
    }
    yield cell
    hint_title, solution_title = translate("Hint", language), translate("Solution", language)
    folds = [(f"{hint_title} {number}", hint) for number, hint in enumerate(exercise.hints, 1)]
    folds.append((solution_title, f"```python\n{exercise.solution}\n```\n\n{exercise.reasoning}"))
    help = "\n\n".join(
        f"<details><summary>{title}</summary>\n\n{body}\n\n</details>" for title, body in folds
    )
    yield new_markdown_cell(help, id=f"{exercise.id}-help", metadata={"tags": ["remove-cell"]})
