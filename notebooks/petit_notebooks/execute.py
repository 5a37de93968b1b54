"""Run a notebook to get the outputs that it is stored with."""

import os
from copy import deepcopy
from pathlib import Path

from nbclient import NotebookClient
from nbformat import NotebookNode


def kernel_environment() -> dict[str, str]:
    """Shared with nbval. A maintainer's own choice of model must not reach the kernel."""
    inherited = {key: value for key, value in os.environ.items() if "PETIT_AGENT_" not in key}
    startup = Path(__file__).with_name("kernel_startup.py")
    return {**inherited, "PYTHONSTARTUP": str(startup), "PYTHONHASHSEED": "0"}


def execute(notebook: NotebookNode) -> None:
    metadata = deepcopy(notebook.metadata)
    client = NotebookClient(notebook, timeout=180, record_timing=False, coalesce_streams=True)
    client.extra_arguments = ["--log-level=ERROR"]
    client.execute(env=kernel_environment())
    notebook.metadata = metadata
    for cell in notebook.cells:
        if "exercise" in cell.metadata:
            cell.outputs, cell.execution_count = [], None
