"""Read and compile the translations. Installing runs this file, so it imports nothing of ours."""

import io
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

# The header holds a date, and the same sources must give the same bytes.
UNDATED = datetime.fromtimestamp(0, UTC)


def read_catalogue(file: Path) -> Catalog:
    return read_po(io.StringIO(file.read_text(encoding="utf-8-sig")), abort_invalid=True)


def finished(catalogue: Catalog) -> list[Message]:
    return [message for message in catalogue if message.id and message.string and not message.fuzzy]


def read_messages(folder: Path) -> list[Message]:
    """One language's short texts. Prose is in subfolders, and stays out of the browser."""
    return [each for file in sorted(folder.glob("*.po")) for each in finished(read_catalogue(file))]


def compiled(translations: Iterable[tuple[str, str]]) -> bytes:
    catalogue, content = Catalog(creation_date=UNDATED, fuzzy=False), io.BytesIO()
    for text, translation in translations:
        catalogue.add(text, translation)
    write_mo(content, catalogue)
    return content.getvalue()


def is_published(folder: Path) -> bool:
    """A language is a draft until its settings say otherwise."""
    with suppress(OSError, ValueError):
        return (
            tomllib.loads((folder / "language.toml").read_text("utf-8-sig")).get("draft") is False
        )
    return False


def compile_catalogues(locales: Path) -> None:
    """Write `<language>.mo` beside each published language's folder, unless it is up to date."""
    published = {folder.name for folder in locales.glob("*/") if is_published(folder)} - {"en"}
    for file in locales.glob("*.mo"):
        if file.stem not in published:
            file.unlink()
    for language in published:
        messages, file = read_messages(locales / language), locales / f"{language}.mo"
        content = compiled((str(each.id), str(each.string)) for each in messages)
        if not file.exists() or file.read_bytes() != content:
            file.write_bytes(content)
