"""The reader's language, and the catalogue that turns English text into it."""

import json
import re
from functools import cache
from pathlib import Path

LOCALES = Path(__file__).parent / "locales"
LANGUAGES = ("en", *sorted(folder.name for folder in LOCALES.iterdir() if folder.is_dir()))

_QUOTED = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"'
_ENTRY = re.compile(rf"^msgid ((?:{_QUOTED}\s*)+)^msgstr ((?:{_QUOTED}\s*)+)", re.MULTILINE)

_current = "en"


def set_language(language: str) -> None:
    global _current
    if language not in LANGUAGES:
        raise ValueError(f"Unknown language {language!r}. Choose from: {', '.join(LANGUAGES)}.")
    _current = language


def get_language() -> str:
    return _current


def read_entries(po_file: Path) -> list[tuple[str, str]]:
    """Read a .po file itself: gettext reads only a compiled copy, which goes stale."""

    def text(quoted: str) -> str:
        return "".join(map(json.loads, re.findall(_QUOTED, quoted)))

    entries = _ENTRY.findall(po_file.read_text(encoding="utf-8"))
    return [(text(english), text(translated)) for english, translated in entries if text(english)]


@cache
def catalogue(language: str) -> dict[str, str]:
    files = sorted((LOCALES / language).glob("*.po"))
    return dict(entry for file in files for entry in read_entries(file))


def _(english: str, /, **values: object) -> str:
    """Translate, then fill in each {name}. Text that the catalogue lacks comes back as it is."""
    text = catalogue(_current).get(english, english)
    return text.format(**values) if values else text
