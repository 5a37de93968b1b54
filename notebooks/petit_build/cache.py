"""The build's per-user cache: a step runs again only when its inputs' content changes."""

import hashlib
import logging
import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from petit_build.paths import ROOT

RESULTS_KEPT = 3
# Another build may still be reading a result that it was given this recently.
IN_USE_SECONDS = 20 * 60
FORGOTTEN_SECONDS = 30 * 24 * 3600

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("PETIT_AGENT_CACHE") or user_cache_path("petit-agent")).resolve()


def source_files(path: Path) -> list[Path]:
    """The file itself, or a folder's files in order, without hidden files and tools' leftovers."""
    if not path.is_dir():
        return [path]
    children = (child for child in sorted(path.iterdir()) if not child.name.startswith("."))
    return [
        file
        for child in children
        if child.name not in ("__pycache__", "node_modules")
        for file in source_files(child)
    ]


def fingerprint(inputs: Iterable[Path | str]) -> str:
    """Hash strings, files and folders. Where they are on disk makes no difference."""
    digest = hashlib.sha256()

    def add(content: bytes) -> None:
        digest.update(b"%d:" % len(content) + content)

    for item in inputs:
        if isinstance(item, str):
            add(item.encode())
            continue
        for file in source_files(item):
            add(os.fsencode(file.relative_to(item.parent)))
            add(file.read_bytes())
    return digest.hexdigest()[:20]


def cached(step: str, inputs: Iterable[Path | str], build: Callable[[Path], object]) -> Path:
    """Return the folder that `build` filled for these inputs. Callers must not change it.

    `build` gets an empty folder, which is renamed once it returns.
    """
    result = _group(step) / fingerprint(inputs)
    with _lock(result):
        if not result.exists():
            log.info("Building %s…", step)
            unfinished = _unfinished(result)
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            try:
                build(unfinished)
                unfinished.rename(result)
            finally:
                shutil.rmtree(unfinished, ignore_errors=True)
        result.touch()
    _prune()
    return result


@contextmanager
def work_folder(name: str, variant: str = "") -> Iterator[Path]:
    """Lock a folder that lasts between this checkout's builds, for tools that are incremental."""
    folder = _group(f"work-{name}") / fingerprint([str(ROOT), variant])
    with _lock(folder):
        folder.mkdir(exist_ok=True)
        folder.touch()
        yield folder
    _prune()


def copy_into(folder: Path, out: Path) -> None:
    shutil.copytree(folder, out, dirs_exist_ok=True)


def _group(name: str) -> Path:
    # A folder of our own, so that pruning is safe wherever PETIT_AGENT_CACHE points.
    folder = cache_folder() / "petit-agent-steps" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _lock(folder: Path) -> FileLock:
    return FileLock(folder.with_suffix(".lock"))


def _unfinished(folder: Path) -> Path:
    return folder.with_suffix(".unfinished")


def _idle_seconds(folder: Path) -> float:
    try:
        return time.time() - folder.stat().st_mtime
    except FileNotFoundError:  # Another build has just removed or renamed it.
        return 0


def _prune() -> None:
    for group in (cache_folder() / "petit-agent-steps").glob("*/"):
        for rank, folder in enumerate(sorted(group.glob("*/"), key=_idle_seconds)):
            limit = FORGOTTEN_SECONDS if rank < RESULTS_KEPT else IN_USE_SECONDS
            if _idle_seconds(folder) > limit:
                _discard(folder, limit)


def _discard(folder: Path, idle_limit: float) -> None:
    lock = _lock(folder)
    with suppress(Timeout), lock.acquire(blocking=False):
        if _idle_seconds(folder) > idle_limit:
            # Renamed first, so that an interrupted removal never looks like a result.
            shutil.rmtree(folder.replace(_unfinished(folder)))
            Path(lock.lock_file).unlink(missing_ok=True)
