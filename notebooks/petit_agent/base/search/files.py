"""The files that a search may read. It says what it leaves out, hidden files apart."""

import re
from collections.abc import Iterator
from pathlib import Path

from petit_agent.language import _

SECRET_NAME = re.compile(
    r".*\.(env|pem|key|tfvars)|id_(rsa|dsa|ecdsa|ed25519)|(secrets?|credentials|token)(\..*)?",
    re.IGNORECASE,
)
# The lessons' own folders, in each language: leaving them out is no news.
LESSON_FOLDERS = {
    *("handbook", "inbox", "private", "guide-interne", "courrier", "confidentiel"),
    *("drafts", "memory"),
}


def report_skipped(reason: object) -> None:
    print(_("Skipped: {error}", error=reason))


def documents_in(folder: Path, handbook: Path) -> Iterator[Path]:
    """The folder's own files, and all that is under the handbook. Other folders may be private."""
    for entry in sorted(folder.glob("[!.]*")):
        path = entry.relative_to(handbook.parent).as_posix()
        if entry.is_symlink():
            report_skipped(_("{path} is a link to another file.", path=path))
        elif SECRET_NAME.fullmatch(entry.name):
            report_skipped(_("{path} is named like a file of secrets.", path=path))
        elif not entry.is_dir():
            yield entry
        elif entry.is_relative_to(handbook):
            yield from documents_in(entry, handbook)
        elif path not in LESSON_FOLDERS:
            report_skipped(
                _("to search {path}/, move it into {name}/.", path=path, name=handbook.name)
            )
