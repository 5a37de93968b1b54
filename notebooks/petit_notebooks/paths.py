"""Where the course's sources are, in a checkout or in an installed wheel."""

from pathlib import Path

import petit_agent

# A wheel has the Python packages at its top level and all the other sources in this folder.
_PACKED = Path(__file__).resolve().parent / "sources"

ROOT = _PACKED if _PACKED.is_dir() else Path(__file__).resolve().parents[2]
BOOK = ROOT / "book"
LITE = ROOT / "lite"
NOTEBOOKS = ROOT / "notebooks"
LESSONS = NOTEBOOKS / "lessons"
PACKAGE = Path(petit_agent.__file__).resolve().parent
