"""JupyterLite, on the site's own runtime, with every lesson as a notebook."""

import json
import re
import sys
from html import escape
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from petit_build.cache import cached, copy_into
from petit_build.errors import BuildError
from petit_build.node import run
from petit_lite.downloads import point_to_download
from petit_lite.editions import edition
from petit_lite.language_packs import language_packs
from petit_lite.runtime.packages import KERNEL_EXTENSION
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.course import current_course
from petit_notebooks.published import published_notebook

KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"
KERNELSPEC = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
# The kernel installs those of its packages that are not listed as loaded.
PRELOADED = ["comm", "ipykernel", "ipython", "jedi", "micropip", "piplite", "pyodide-kernel"]
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    # The first completion fetches jedi, which takes longer than the usual second.
    "@jupyterlab/completer-extension:manager": {"providerTimeout": 60_000},
}
APP_START = re.compile(r"await (import\(\s*'\.\./config-utils\.js[^']*'\s*\))")
# A fixed date keeps builds of the same sources identical.
PUBLISHED = "2027-01-01T00:00:00Z"


def build_jupyterlite(out: Path, runtime: dict[str, Any], scripts: dict[str, str]) -> None:
    lite = out / "lite"
    copy_into(stock_jupyterlite(), lite)
    _configure(
        lite / "jupyter-lite.json",
        {code: edition(out, code) for code in current_course().languages},
    )
    _add_lessons(lite)
    setup = f'"{scripts["lite-worker"]}", {json.dumps(runtime)}'
    start = f"(page) => page.start(() => \\1, {setup})"
    [sheet] = out.glob("theme/jupyterlite-*.css")
    head = (
        f"<title>{escape(current_course().title)}</title>"
        '<link rel="icon" href="../../theme/petit-agent.svg">'
        f'<link rel="stylesheet" href="../../theme/{sheet.name}">'
    )
    for page in lite.glob("*/index.html"):
        ours = f'await import("../../{scripts["lite-page"]}").then({start})'
        html, found = APP_START.subn(ours, page.read_text(encoding="utf-8"))
        if not found:
            raise BuildError(f"JupyterLite's {page.parent.name} page has changed: see APP_START.")
        html = re.sub("<title>.*?</title>", head.replace("\\", "&#92;"), html, count=1)
        page.write_text(html, encoding="utf-8")


def stock_jupyterlite() -> Path:
    """The cached app as JupyterLite builds it, with the Pyodide kernel and the language packs."""

    def build(folder: Path) -> None:
        # Other extensions that happen to be installed stay out.
        config = {
            "federated_extensions": [str(KERNEL_EXTENSION)],
            "ignore_sys_prefix": ["federated_extensions"],
            "no_sourcemaps": True,
            "output_dir": str(folder),
        }
        with TemporaryDirectory() as scratch:
            _write_json(Path(scratch, "jupyter_lite_config.json"), {"LiteBuildConfig": config})
            # JupyterLite takes the packs that Python can import.
            copy_into(packs, Path(scratch))
            run(sys.executable, "-m", "jupyterlite_core", "build", cwd=Path(scratch))

    names = ((package.name, package.version) for package in metadata.distributions())
    packs = language_packs()
    versions = sorted(
        f"{name} {version}" for name, version in names if name.startswith("jupyterlite")
    )
    return cached("jupyterlite", [Path(__file__), packs.name, *versions], build)


def _configure(file: Path, editions: dict[str, object]) -> None:
    config = json.loads(file.read_bytes())
    options = config["jupyter-config-data"]
    options["litePluginSettings"][KERNEL_PLUGIN]["loadPyodideOptions"] = {"packages": PRELOADED}
    options |= {
        "appName": current_course().title,
        "contentsAllJsonFile": "all.json",
        "exposeAppInBrowser": True,
        "settingsOverrides": SETTINGS,
        "petitAgentEditions": editions,
    }
    _write_json(file, config)


def _add_lessons(lite: Path) -> None:
    """JupyterLite can list its contents too, but only with a whole Jupyter server installed."""
    folders = []
    for language in current_course().languages:
        lessons = []
        for slug in lesson_slugs():
            notebook = published_notebook(slug, language)
            notebook["metadata"]["kernelspec"] = KERNELSPEC
            point_to_download(notebook, language)
            path = f"{language}/{slug}.ipynb"
            size = _write_json(lite / "files" / path, notebook)
            lessons.append(_entry(path, "notebook", size=size))
        _write_json(lite / "api/contents" / language / "all.json", _folder(language, lessons))
        folders.append(_entry(language, "directory"))
    _write_json(lite / "api/contents/all.json", _folder("", folders))


def _entry(path: str, kind: str, **more: object) -> dict[str, object]:
    names = {"name": path.rpartition("/")[2], "path": path, "type": kind, "writable": True}
    unknown = dict.fromkeys(("content", "format", "mimetype", "size"))
    return {**names, **unknown, "created": PUBLISHED, "last_modified": PUBLISHED, **more}


def _folder(path: str, entries: list[dict[str, object]]) -> dict[str, object]:
    return _entry(path, "directory", content=entries, format="json")


def _write_json(file: Path, value: object) -> int:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file.write_bytes(json.dumps(value, ensure_ascii=False).encode())
