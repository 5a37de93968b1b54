"""Where the course's sources are, in a checkout or in an installed wheel."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent
# A wheel has the Python packages at its top level and all the other sources in this folder.
_PACKED = _HERE / "sources"

IS_INSTALLED = _PACKED.is_dir()
ROOT = _PACKED if IS_INSTALLED else _HERE.parents[1]
BOOK = ROOT / "book"
LITE = ROOT / "lite"
NOTEBOOKS = ROOT / "notebooks"
LESSONS = NOTEBOOKS / "lessons"
PACKAGE = _HERE.parent / "petit_agent"
LOCALES = PACKAGE / "language" / "locales"
# The packages that hold texts for readers.
PACKAGES = {
    name: (_HERE.parent if IS_INSTALLED else folder) / name
    for folder, name in [
        (NOTEBOOKS, "petit_agent"),
        (NOTEBOOKS, "petit_notebooks"),
        (BOOK, "petit_book"),
        (LITE, "petit_lite"),
    ]
}
