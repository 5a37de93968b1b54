"""The translations of JupyterLite's own menus, which each language's settings name."""

import sys
from pathlib import Path

from uv import find_uv_bin

from petit_build.cache import cached
from petit_build.node import run
from petit_notebooks.course import current_course
from petit_notebooks.languages import settings


def language_packs() -> Path:
    """The cached folder in which the course's packs are installed."""
    packs = sorted({settings(code)["jupyterlab"] for code in current_course().languages} - {""})

    def install(folder: Path) -> None:
        if packs:
            options = "--no-deps", "--no-build", "--python", sys.executable, "--target", str(folder)
            run(find_uv_bin(), "pip", "install", *options, *packs)

    return cached("language-packs", packs, install)
