"""Where the course's sources are, in a checkout or in an installed wheel."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent
# A wheel has the Python packages at its top level and all the other sources in this folder.
_PACKED = _HERE / "sources"

ROOT = _PACKED if _PACKED.is_dir() else _HERE.parents[1]
BOOK = ROOT / "book"
LITE = ROOT / "lite"
NOTEBOOKS = ROOT / "notebooks"
LESSONS = NOTEBOOKS / "lessons"
PACKAGE = _HERE.parent / "petit_agent"
