"""A generated notebook as the book shows it: live cells and inline figures among the prose."""

import re

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_notebook, new_raw_cell

from petit_book.templates import render
from petit_notebooks.figures import figure_svg


def lesson_tasks(notebook: NotebookNode) -> dict[str, list[str]]:
    """The ids that progress counts. `exercises` are the required ones."""
    tasks: dict[str, list[str]] = {"exercises": [], "optional": [], "quizzes": []}
    for cell in notebook.cells:
        if "exercise" in cell.metadata:
            is_optional = "optional" in cell.metadata.get("tags", [])
            tasks["optional" if is_optional else "exercises"].append(cell.id)
        elif cell.cell_type == "markdown":
            tasks["quizzes"] += re.findall(r'data-quiz="([^"]+)"', cell.source)
    return tasks


def live_cell(cell: NotebookNode, language: str) -> str:
    exercise = cell.metadata.get("exercise")
    # An exercise starts with `%%check`, which the Check button replaces.
    source = cell.source.partition("\n")[2] if exercise else cell.source
    tags = cell.metadata.get("tags", [])
    return render("cell.html", language, cell=cell, source=source, exercise=exercise, tags=tags)


def shown_cell(cell: NotebookNode, language: str) -> NotebookNode:
    if cell.cell_type == "code":
        html = live_cell(cell, language)
    elif figure := cell.metadata.get("figure"):
        html = render("figure.html", language, svg=figure_svg(figure.name, language), **figure)
    else:
        return cell
    raw: NotebookNode = new_raw_cell(html, id=cell.id, metadata={"format": "text/html"})
    return raw


def staged_lesson(notebook: NotebookNode, language: str) -> str:
    cells = [
        shown_cell(cell, language)
        for cell in notebook.cells
        if "remove-cell" not in cell.metadata.get("tags", [])
    ]
    start = next(cell.source for cell in notebook.cells if cell.id == "start")
    # Kept with the page, not in the outline, so that editing a lesson rebuilds that page alone.
    page = {"start": start, "revision": notebook.metadata.petit_agent.revision}
    text: str = nbformat.writes(new_notebook(cells=cells, metadata={"lesson": page}))
    return text
