"""Assemble the site: the Python runtime, the page's scripts, the book and JupyterLite."""

import importlib
import importlib.util
import shutil
from pathlib import Path

from petit_lite.cache import work_folder
from petit_lite.scripts import build_scripts
from petit_notebooks.paths import LITE


def build_site(out: Path) -> None:
    with work_folder("site") as work:
        built = work / "site"
        shutil.rmtree(built, ignore_errors=True)
        built.mkdir()
        _assemble(built)
        shutil.copytree(built, out, dirs_exist_ok=True)


def _assemble(out: Path) -> None:
    runtime, scripts = {}, {}
    if importlib.util.find_spec("petit_lite.runtime"):
        runtime = importlib.import_module("petit_lite.runtime").build_runtime(out)
    if (LITE / "src" / "entries").exists():
        scripts = build_scripts(out)
    if importlib.util.find_spec("petit_book.build"):
        importlib.import_module("petit_book.build").build_book(out, scripts, runtime)
    if importlib.util.find_spec("petit_lite.app"):
        importlib.import_module("petit_lite.app").build_jupyterlite(out, runtime, scripts)
