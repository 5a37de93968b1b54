"""The files beside a notebook: the samples that lessons read, and the answers that passed."""

from collections.abc import Callable
from pathlib import Path

from petit_agent.language import _

SAMPLES = Path(__file__).with_name("samples")
# Each notebook has a kernel of its own: the last lesson finds the earlier answers here.
ANSWERS = Path("my-answers")


def sample_files(translate: Callable[[str], str] = _) -> dict[str, bytes]:
    """The catalogue translates each file's name, and its text."""
    files = filter(Path.is_file, sorted(SAMPLES.rglob("*")))
    texts = {file.relative_to(SAMPLES).as_posix(): file.read_text("utf-8") for file in files}
    return {translate(name): translate(text).encode() for name, text in texts.items()}


def add_samples() -> None:
    """Copy the samples into ./workspace, without touching a file that is already there."""
    for name, content in sample_files().items():
        if not (copy := Path("workspace", name)).exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
