"""The files beside a notebook: the samples that lessons read, and the answers that passed."""

from pathlib import Path

from petit_agent.language import get_language

SAMPLES = Path(__file__).with_name("samples")
# Each notebook has a kernel of its own: the last lesson finds the earlier answers here.
ANSWERS = Path("my-answers")


def add_samples() -> None:
    """Copy the samples into ./workspace, without touching a file that is already there."""
    samples = SAMPLES / get_language()
    for sample in samples.rglob("*"):
        copy = "workspace" / sample.relative_to(samples)
        if sample.is_file() and not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(sample.read_bytes())
