"""Share Python's files between archives, which lite/src/kernel/archives.ts unpacks.

An archive is one gzip stream: the length of a JSON header, the header, then the files end to end.
The header lists `files`, and under `later` the files that other archives hold. Those exist from
then on, and opening one fetches its archive.
"""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from petit_lite.runtime.packages import PACKAGES

Archives = dict[str, list[str]]

INDEX = "boot.index.bin"
# Flags, then an unused hash (PEP 552): Python then loads bytecode without opening its source.
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)


def files_under(root: Path) -> list[str]:
    return sorted(file.relative_to(root).as_posix() for file in root.rglob("*") if file.is_file())


def write_archive(target: Path, root: Path, files: list[str], later: Archives) -> None:
    def listing(names: Iterable[str]) -> dict[str, int]:
        return {name: (root / name).stat().st_size for name in names}

    def content(name: str) -> bytes:
        data = (root / name).read_bytes()
        return data[:4] + UNCHECKED + data[16:] if name.endswith(".pyc") else data

    promised = {archive: listing(names) for archive, names in later.items()}
    header = json.dumps({"files": listing(files), "later": promised}).encode()
    body = b"".join([len(header).to_bytes(4, "little"), header, *map(content, files)])
    target.write_bytes(gzip.compress(body, mtime=0))


def write_library(out: Path, root: Path, steps: Archives) -> None:
    """Write the start's archives, the rest of each package as code and as source, and an index."""
    packages = defaultdict(list)
    for name in files_under(root):
        packages[_package(name)].append(name)

    boot = {name for names in steps.values() for name in names}
    held: Archives = defaultdict(list, {INDEX: [], **steps})
    promised: dict[str, Archives] = defaultdict(lambda: defaultdict(list))
    promised[INDEX].update(steps)
    for package, names in packages.items():
        rest = [name for name in names if name not in boot]
        compiled = any(name.endswith(".pyc") for name in rest)
        # Libraries import many small standard modules, and each request is a round trip.
        code = f"{package if names[0].startswith(PACKAGES) else 'python'}.code.bin"
        source = f"{package}.source.bin"
        # Nothing in a package is imported before its __init__, which brings the other names.
        closed = len(rest) == len(names) and any(map(_is_entrance, names))
        for name in rest:
            archive = code if compiled and not name.endswith(".py") else source
            held[archive].append(name)
            if not closed or _is_entrance(name):
                promised[INDEX][archive].append(name)
            elif compiled and archive == source:
                promised[code][archive].append(name)

    for archive, names in held.items():
        write_archive(out / archive, root, names, promised[archive])


def _module_path(name: str) -> list[str]:
    parts = PurePosixPath(name.removeprefix(f"{PACKAGES}/")).parts
    return [part for part in parts if part != "__pycache__"]


def _package(name: str) -> str:
    top = _module_path(name)[0]
    # GitHub Pages may leave out a file whose name starts with an underscore.
    return "metadata" if top.endswith(".dist-info") else top.split(".")[0].strip("_").lower()


def _is_entrance(name: str) -> bool:
    path = _module_path(name)
    if path[0].endswith(".dist-info"):
        return path[1] == "METADATA"
    return len(path) == 1 or path[1].startswith("__init__.")
