"""Run a notebook to get the outputs that it is stored with."""

import os
from copy import deepcopy
from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from petit_notebooks import SourceError, line_of, slip
from petit_notebooks.package import course_package
from petit_notebooks.source import Lesson, Text

MAX_CELL_SECONDS = 180


def kernel_environment() -> dict[str, str]:
    """Shared with nbval. A maintainer's own choice of model must not reach the kernel."""
    inherited = {
        key: value
        for key, value in os.environ.items()
        if "PETIT_AGENT_" not in key or key == "PETIT_AGENT_CACHE"
    }
    return inherited | {
        "PYTHONSTARTUP": str(Path(__file__).with_name("kernel_startup.py")),
        "PYTHONPATH": str(course_package().parent),
        "PYTHONHASHSEED": "0",
    }


def execute(notebook: NotebookNode, lesson: Lesson) -> None:
    metadata, started = deepcopy(notebook.metadata), []
    client = NotebookClient(
        notebook, timeout=MAX_CELL_SECONDS, record_timing=False, coalesce_streams=True
    )
    client.extra_arguments = ["--log-level=ERROR"]
    client.on_cell_execute = lambda cell, cell_index: started.append(cell)
    try:
        client.execute(env=kernel_environment())
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise _failure(started[-1], lesson, error) from None
    notebook.metadata = metadata
    for cell in notebook.cells:
        if "exercise" in cell.metadata:
            cell.outputs, cell.execution_count = [], None


def _failure(cell: NotebookNode, lesson: Lesson, error: Exception) -> SourceError:
    blocks = (block for block in lesson.blocks if not isinstance(block, Text))
    line = next((block.line for block in blocks if block.id == cell.id), 1)
    problem = f"It stops Python, or takes over {MAX_CELL_SECONDS} seconds."
    if isinstance(error, CellExecutionError):
        problem = f"{error.ename}: {error.evalue}"
        shown = "\n".join(text for output in cell.outputs for text in output.get("traceback", []))
        own = {text.strip() for text in cell.source.split("\n")} - {""}
        quoted = [text for text in shown.split("\n") if text.strip() in own]
        line = line_of(quoted[-1], lesson.path, line) if quoted else line
    return slip(lesson.path, line, f"The cell `{cell.id}` fails ({lesson.language}). {problem}")
