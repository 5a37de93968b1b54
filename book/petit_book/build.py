"""Build both editions with Jupyter Book, and the pages that stand above them."""

import json
import logging
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from petit_book.assets import write_assets
from petit_book.slips import traced_back
from petit_book.staging import edition_sources, stage
from petit_book.templates import THEME, render, translator
from petit_build.cache import fingerprint, work_folder
from petit_build.errors import BuildError
from petit_build.node import run
from petit_notebooks.course import current_course
from petit_notebooks.languages import settings

STANDALONE_PAGES = {
    "index.html": "entrance.html",
    "404.html": "not-found.html",
    "not-saved.html": "not-saved.html",
}

# jsonschema's optional address checker builds 39 parsers on import: a third of a small rebuild.
JUPYTER_BOOK = """
import sys
sys.modules["rfc3987_syntax"] = None
from jupyter_book.cli.main import main
main()
"""

log = logging.getLogger(__name__)


def build_book(out: Path, scripts: dict[str, str], runtime: dict) -> None:
    site = {"scripts": scripts, "runtime": runtime, **write_assets(out)}
    course = current_course()
    sources = {language: edition_sources(language, site) for language in course.languages}
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda code: build_edition(out / code, code, sources[code]), sources))

    editions = [
        {"language": language, "name": settings(language)["name"], "t": translator(language)}
        for language in course.languages
    ]
    for name, template in STANDALONE_PAGES.items():
        html = render(template, "en", editions=editions, course_title=course.title)
        (out / name).write_text(html, encoding="utf-8")


def build_edition(out: Path, language: str, sources: dict[str, str]) -> None:
    with work_folder(f"book-{language}", str(current_course().folder)) as folder:
        try:
            html = run_jupyter_book(sources, folder / "book")
        except BuildError as error:
            warnings = traced_back(str(error), folder / "book" / "source", sources, language)
            raise BuildError(warnings) from None
        out.mkdir(exist_ok=True)
        passages = []
        for page in map(Path, sources):
            if page.suffix == ".yml":
                continue
            shutil.copy(html / page.with_suffix(".html"), out)
            passages += json.loads((html / page.with_suffix(".passages.json")).read_bytes())
    (out / "search.json").write_text(json.dumps(passages, ensure_ascii=False), encoding="utf-8")


def run_jupyter_book(sources: dict[str, str], folder: Path) -> Path:
    """Bring the lasting build in `folder` up to date, and return its HTML folder."""
    code = [*sorted(THEME.parent.glob("*.py")), *sorted(THEME.glob("*.*"))]
    finished = folder / fingerprint([*code, version("sphinx"), version("myst-nb")])
    # Start afresh after a failure too: Sphinx does not repeat a warning about a page it has read.
    if not finished.exists():
        shutil.rmtree(folder, ignore_errors=True)
    finished.unlink(missing_ok=True)
    if stage(sources, folder / "source"):
        log.info("Building the book…")
        options = ["--warningiserror", "--keep-going", "--quiet", "--path-output"]
        run(sys.executable, "-c", JUPYTER_BOOK, "build", folder / "source", *options, folder)
    finished.touch()
    return folder / "_build" / "html"
