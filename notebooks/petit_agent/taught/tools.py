"""A clock and a file reader."""

from datetime import datetime
from pathlib import Path

from petit_agent.language import _


def get_time() -> str:
    """Give the current time."""
    return datetime.now().strftime("%H:%M:%S")


def read_file(path: str) -> str:
    """Read a text file and return its contents.

    path: the name of the file, for example notes.txt
    """
    workspace = Path("workspace").resolve()
    file = (workspace / path.removeprefix("workspace/")).resolve()
    if not file.is_relative_to(workspace):
        raise PermissionError(_("{path} is outside the workspace.", path=path))
    if not file.is_file():
        raise FileNotFoundError(_("there is no file named {path}.", path=path))
    if any(name.startswith(".") for name in file.parts[len(workspace.parts) :]):
        raise ValueError(_("{path} is hidden, and may hold secrets.", path=path))
    if file.stat().st_size > 2_000_000:
        raise ValueError(_("{path} is larger than 2 MB.", path=path))
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(_("{path} is not text saved as UTF-8.", path=path)) from None
