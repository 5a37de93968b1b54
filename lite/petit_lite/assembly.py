"""The parts of the site, in the order in which they are built."""

from pathlib import Path

from petit_book.build import build_book
from petit_book.class_report import write_class_listing
from petit_lite.app import build_jupyterlite
from petit_lite.downloads import write_downloads
from petit_lite.licences import write_licences
from petit_lite.offline import list_contents
from petit_lite.runtime import build_runtime
from petit_lite.scripts import build_scripts
from petit_notebooks.published import require_sound_lessons


def assemble(out: Path) -> None:
    require_sound_lessons()
    # Without this file, GitHub Pages leaves out the folders whose names start with an underscore.
    (out / ".nojekyll").touch()
    runtime = build_runtime(out)
    scripts = build_scripts(out)
    build_book(out, scripts, runtime)
    write_downloads(out)
    write_class_listing(out)
    build_jupyterlite(out, runtime, scripts)
    write_licences(out)
    list_contents(out)
