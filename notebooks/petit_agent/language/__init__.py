"""The reader's language, and the catalogue that turns English text into it."""

import tomllib
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Any

LOCALES = Path(__file__).parent / "locales"
# Each language is a folder there. Its texts are compiled once it is published, and only then.
LANGUAGES = ("en", *sorted(path.stem for path in LOCALES.glob("*.mo")))

_current = "en"


def set_language(language: str) -> None:
    global _current
    if language not in LANGUAGES:
        raise ValueError(f"Unknown language {language!r}. Choose from: {', '.join(LANGUAGES)}.")
    _current = language


def get_language() -> str:
    return _current


@cache
def language_data(language: str, name: str = "language") -> dict[str, Any]:
    """A TOML file of the language's folder: its settings, or word lists. Empty if it has none."""
    file = LOCALES / language / f"{name}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8-sig")) if file.exists() else {}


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
