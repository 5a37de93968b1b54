"""Read and compile the translations. Installing runs this file, so it imports nothing of ours."""

import io
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

# The header holds a date, and the same sources must give the same bytes.
UNDATED = datetime.fromtimestamp(0, UTC)


def read_messages(folder: Path) -> list[Message]:
    """The finished translations of all the .po files of one language."""
    files = (io.BytesIO(file.read_bytes()) for file in sorted(folder.glob("*.po")))
    messages = (message for file in files for message in read_po(file, abort_invalid=True))
    return [message for message in messages if message.id and message.string and not message.fuzzy]


def compile_catalogues(locales: Path) -> None:
    """Write `<language>.mo` beside each language's folder, unless it is up to date."""
    for folder in locales.glob("*/"):
        catalogue, compiled = Catalog(creation_date=UNDATED, fuzzy=False), io.BytesIO()
        for message in read_messages(folder):
            catalogue[message.id] = message
        write_mo(compiled, catalogue)
        file = folder.with_suffix(".mo")
        if not file.exists() or file.read_bytes() != compiled.getvalue():
            file.write_bytes(compiled.getvalue())
