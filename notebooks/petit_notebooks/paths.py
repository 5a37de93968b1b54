"""Where the course's sources are."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BOOK = ROOT / "book"
LITE = ROOT / "lite"
NOTEBOOKS = ROOT / "notebooks"
LESSONS = NOTEBOOKS / "lessons"
PACKAGE = NOTEBOOKS / "petit_agent"
