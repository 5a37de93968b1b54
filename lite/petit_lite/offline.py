"""Tell the service worker which files make up this version of the site."""

import json
from fnmatch import fnmatch
from pathlib import Path
from urllib.parse import quote

from petit_lite.output import file_hash, files_in

WORKER = "service-worker.js"
# Of JupyterLite: its build's leftovers, and the formats of its icon font that no browser takes.
UNUSED = ("lite/rspack.*", "lite/*licenses*", "lite/*.map", "lite/build/fa-*[!2]")
LEFT_OUT = (WORKER, ".*", "wheel/*", *UNUSED)
# Not saved with the course. wllama, the in-page model's engine, is saved once it is used.
OPTIONAL = ("assets/wllama-*",)
# What any page needs, and what a lesson needs besides. Other files are saved once they are used.
PAGE = ("assets/*.js", "theme/*", "index.html", "not-saved.html")
PYTHON = ("runtime/pyodide-*", "runtime/course-*", "runtime/*/boot.*.bin")
ONE_PAGE = ("assets/class-*",)
# Files are listed as a browser spells their address: it asks for @jupyterlab, not %40jupyterlab.
UNESCAPED = "/@:!$&'()*+,;="


def list_contents(out: Path) -> None:
    """The list goes in the worker's own script: browsers update a worker when its bytes change."""
    files = {
        quote(name, safe=UNESCAPED): file
        for name, file in files_in(out).items()
        if not _is(name, LEFT_OUT)
    }
    course = [name for name in files if not _is(name, OPTIONAL)]
    contents = {
        "files": {
            name: {"hash": str(file_hash(file))[:16], "size": file.stat().st_size}
            for name, file in files.items()
        },
        "groups": {
            "page": [name for name in course if _is(name, PAGE) and not _is(name, ONE_PAGE)],
            "python": [name for name in course if _is(name, PYTHON)],
            "course": course,
        },
    }
    listing = f"self.contents = {json.dumps(contents, separators=(',', ':'))};\n"
    (out / WORKER).write_bytes(listing.encode() + (out / WORKER).read_bytes())


def _is(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)
