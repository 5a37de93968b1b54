"""The reader's language, and the catalogue that turns English text into it."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

LOCALES = Path(__file__).parent / "locales"
# A language has a folder of sources and a compiled file. The browser gets only the second.
LANGUAGES = ("en", *sorted({path.stem for path in LOCALES.glob("[a-z]*")}))

_current = "en"


def set_language(language: str) -> None:
    global _current
    if language not in LANGUAGES:
        raise ValueError(f"Unknown language {language!r}. Choose from: {', '.join(LANGUAGES)}.")
    _current = language


def get_language() -> str:
    return _current


@cache
def catalogue(language: str) -> NullTranslations:
    """Installing or building compiles it: see petit_notebooks/po_files.py."""
    if language == "en":
        return NullTranslations()
    with (LOCALES / f"{language}.mo").open("rb") as compiled:
        return GNUTranslations(compiled)


def translated(english: str, language: str) -> str:
    """Text that the catalogue lacks comes back as it is."""
    # To gettext, the empty text stands for the catalogue's header.
    return english and catalogue(language).gettext(english)


def _(english: str, /, **values: object) -> str:
    """Translate into the reader's language, then fill in each {name}."""
    text = translated(english, _current)
    return text.format(**values) if values else text
