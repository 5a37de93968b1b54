"""A coding agent's tools: it may read one folder, and edit only the Python files of its src/."""

from difflib import unified_diff
from pathlib import Path

from petit_agent.language import _
from petit_agent.taught.guardrails import ask_person
from petit_agent.taught.tools import read_file


def locate(path: str) -> Path:
    """Find a file, provided that it is in the project."""
    project = Path("workspace/project").resolve()
    file = (project / path).resolve()
    if not file.is_relative_to(project):
        raise PermissionError(_("{path} leads outside the folder.", path=path))
    if not file.is_file():
        raise FileNotFoundError(_("there is no file named {path}.", path=path))
    return file


def list_files() -> list:
    """List the Python files of the project."""
    project = Path("workspace/project")
    files = sorted(project.rglob("*.py"))
    return [file.relative_to(project).as_posix() for file in files]


def read_code(path: str) -> str:
    """Read one file of the project."""
    return read_file(str(locate(path)))


def edited(path: str, old: str, new: str) -> str:
    """The text that the file would have after the edit, if the edit is allowed."""
    file, editable = locate(path), Path("workspace/project").resolve() / "src"
    if file.suffix != ".py" or not file.is_relative_to(editable):
        raise PermissionError(_("only the Python files in src/ can be edited."))
    text = read_code(path)
    if old not in text:
        raise ValueError(_("old is not in the file. Read it again, and copy it exactly."))
    if text.find(old) != text.rfind(old):
        raise ValueError(_("old is in the file several times. Quote a longer passage."))
    return text.replace(old, new)


def edit_file(path: str, old: str, new: str) -> str:
    """Edit a file in src/: replace old, which must be there exactly once, by new."""
    locate(path).write_bytes(edited(path, old, new).encode())
    return _("Edited: {path}", path=path)


def approve_diff(name: str, arguments: dict) -> bool:
    """Show what an edit would change, and wait for a yes."""
    before, after = read_code(arguments["path"]), edited(**arguments)
    diff = unified_diff(before.splitlines(), after.splitlines(), lineterm="")
    print(*list(diff)[2:], sep="\n")
    return ask_person(name, {"path": arguments["path"]})


def compact(messages: list, keep: int = 2) -> list:
    """A copy of the history, without the text of long results that are no longer recent."""
    results = [i for i, message in enumerate(messages) if message["role"] == "tool"]
    shorter = list(messages)
    for i in results[::-1][keep:]:
        if len(messages[i]["content"]) > 100:
            shorter[i] = {**messages[i], "content": _("[old result removed]")}
    return shorter
