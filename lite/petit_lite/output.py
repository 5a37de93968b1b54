"""Bring a folder up to date with a build, touching only the files that a build wrote there.

A record in the folder gives the hash of each file written. A file that is not in the record, or
that has changed since, belongs to someone else.
"""

import hashlib
import json
import shutil
from contextlib import suppress
from pathlib import Path

from petit_build.errors import BuildError

RECORD = ".petit-agent-build.json"
# Each file is written under this name and then renamed, so that none is ever half written.
UNFINISHED = ".petit-agent-build.tmp"

Hashes = dict[str, list[str]]


def file_hash(file: Path) -> str | None:
    if file.is_symlink() or not file.is_file():
        return None
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def files_in(folder: Path) -> dict[str, Path]:
    """Every file, by its address relative to the folder."""
    files = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return {file.relative_to(folder).as_posix(): file for file in files}


def is_up_to_date(out: Path, sources: str) -> bool:
    """Whether `out` was built from sources with this fingerprint, and is still whole."""
    built_from, written = _read_record(out)
    return built_from == sources and all(
        file_hash(out / name) in hashes for name, hashes in written.items()
    )


def require_whole(out: Path) -> None:
    """Refuse a folder that is not a finished build. Its owner may have edited files since."""
    if not (out / RECORD).is_file():
        raise BuildError(f"{out} is not a built site. Make one with: petit-agent build DIR")
    built_from, written = _read_record(out)
    advice = "Build it again with: petit-agent build DIR"
    if not built_from:
        raise BuildError(f"The build in {out} did not finish. {advice}")
    if missing := [name for name in written if not (out / name).is_file()]:
        raise BuildError(f"The site in {out} lacks {missing[0]} ({len(missing)} in all). {advice}")


def update(out: Path, built: Path, sources: str) -> None:
    out = out.resolve()
    _, written = _read_record(out)
    wanted = {name: str(file_hash(file)) for name, file in files_in(built).items()}
    present = {name: file_hash(out / name) for name in written.keys() | wanted.keys()}
    ours = {
        name: str(present[name])
        for name, hashes in written.items()
        if present[name] in hashes and _is_plainly_inside(out, name)
    }
    changed = [name for name in wanted if present[name] != wanted[name]]
    if blocked := [name for name in changed if name not in ours and _is_taken(out, name)]:
        raise BuildError(
            f"{out / blocked[0]} is in the way, and no build wrote it as it is now "
            f"({len(blocked)} in all). Nothing was changed. Move it, or choose another folder."
        )

    # If this is interrupted, the next build must know both versions of each file as its own.
    both = {name: [ours.get(name, ""), wanted.get(name, "")] for name in present}
    _write_record(out, "", both)
    for name in changed:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, out / UNFINISHED)
        (out / UNFINISHED).replace(out / name)
    for name in ours.keys() - wanted.keys():
        _remove(out, name)
    _write_record(out, sources, {name: [content] for name, content in wanted.items()})


def _is_plainly_inside(out: Path, name: str) -> bool:
    """False if the way there goes through a link or out of the folder."""
    return (out / name).is_relative_to(out) and (out / name).resolve() == out / name


def _is_taken(out: Path, name: str) -> bool:
    folders = [out / parent for parent in Path(name).parents]
    return (
        (out / name).exists()
        or not _is_plainly_inside(out, name)
        or any(folder.is_file() for folder in folders)
    )


def _remove(out: Path, name: str) -> None:
    (out / name).unlink()
    with suppress(OSError):  # Raised at the first folder that is not empty.
        for parent in Path(name).parents[:-1]:
            (out / parent).rmdir()


def _read_record(out: Path) -> tuple[str, Hashes]:
    try:
        record = json.loads((out / RECORD).read_bytes())
        return record["sources"], {name: list(hashes) for name, hashes in record["files"].items()}
    except FileNotFoundError:
        return "", {}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise BuildError(f"{out / RECORD} is damaged. Build into a new folder.") from error


def _write_record(out: Path, sources: str, files: Hashes) -> None:
    record = json.dumps({"sources": sources, "files": files}, sort_keys=True)
    (out / UNFINISHED).write_text(record, encoding="utf-8")
    (out / UNFINISHED).replace(out / RECORD)
