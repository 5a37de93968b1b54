"""Build the site into a folder, unless that folder is already up to date."""

import logging
import shutil
import sys
from importlib import metadata
from pathlib import Path

from petit_build.cache import fingerprint, work_folder
from petit_build.errors import BuildError
from petit_build.paths import BOOK, LITE, LOCALES, NOTEBOOKS, ROOT
from petit_build.prerequisites import require_node
from petit_lite import output
from petit_notebooks.course import current_course
from petit_notebooks.po_files import compile_catalogues

SOURCES = [BOOK, LITE, NOTEBOOKS]

log = logging.getLogger(__name__)


def build_site(out: Path) -> None:
    out = out.resolve()
    course = current_course().folder
    own = [course / name for name in ("_config.yml", "_toc.yml", "lessons", "pages", "locales")]
    if out in (ROOT, course) or any(map(out.is_relative_to, [*SOURCES, *own])):
        raise BuildError(f"{out} holds the course's sources. Choose another folder, such as _site.")
    if out.is_file():
        raise BuildError(f"{out} is a file. Give a folder.")
    out.mkdir(parents=True, exist_ok=True)
    compile_catalogues(LOCALES)

    with work_folder("site") as work:
        # An installed copy's own code is covered too: a distribution's RECORD lists its hashes.
        installed = sorted(
            package.read_text("RECORD") or "" for package in metadata.distributions()
        )
        sources = fingerprint([*SOURCES, *filter(Path.exists, own), sys.version, *installed])
        if output.is_up_to_date(out, sources):
            log.info("Nothing has changed since the last build.")
            return
        require_node()
        # Imported late: it takes longer than finding that there is nothing to do.
        from petit_lite.assembly import assemble

        built = work / "site"
        shutil.rmtree(built, ignore_errors=True)
        built.mkdir()
        assemble(built)
        output.update(out, built, sources)
        shutil.rmtree(built)
