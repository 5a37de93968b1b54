"""The notebooks that readers take away, and the wheel that their first cell installs.

The site's address is known only in the browser: lite/src/page/notebook.ts writes it in.
"""

import hashlib
import json
import re
import textwrap
from pathlib import Path
from string import Template
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode

from petit_lite.downloads.wheel import requirements, write_wheel
from petit_lite.runtime.packages import LOCK
from petit_notebooks.catalogue import translate
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.course import current_course
from petit_notebooks.published import published_notebook

INSTALL = Template(Path(__file__).with_name("install.txt").read_text(encoding="utf-8"))
# A name in one of a lesson's import lines -> the libraries that the lesson then needs.
LIBRARIES = {
    "agno": ["agno", "sqlalchemy"],
    **{name: [name] for name in ("anthropic", "numpy", "openai", "pydantic", "pytest", "requests")},
}


def write_downloads(out: Path) -> None:
    file, version = write_wheel(out / "wheel")
    wheel = f"wheel/{quote(file.name)}#sha256={hashlib.sha256(file.read_bytes()).hexdigest()}"
    for language in current_course().languages:
        for slug in lesson_slugs():
            notebook = published_notebook(slug, language)
            values = {"wheel": wheel, "version": version, "libraries": libraries_of(notebook)}
            _begin_with(notebook, _installation(language, values))
            for cell in notebook.cells:
                if cell.cell_type == "markdown":
                    cell.source = _linked_to_pages(cell.source, language)
            nbformat.write(notebook, out / language / f"{slug}.ipynb")


def point_to_download(notebook: NotebookNode, language: str) -> None:
    """For JupyterLite's copy, which installs nothing."""
    advice = translate(
        "Run this first. For your own Jupyter or Colab, use Download on the lesson's page.",
        language,
    )
    _begin_with(notebook, f"# {advice}\n")


def _begin_with(notebook: NotebookNode, code: str) -> None:
    """In place of the start cell's first line, a comment for those who have the sources."""
    start = next(cell for cell in notebook.cells if cell.id == "start")
    start.source = code + start.source.partition("\n")[2]


def libraries_of(notebook: NotebookNode) -> list[str]:
    """At the versions that the lesson runs on in the browser."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    solutions = [cell.metadata.exercise.solution for cell in cells if "exercise" in cell.metadata]
    code = "\n".join([*(cell.source for cell in cells), *solutions])
    imports = " ".join(re.findall(r"^ *(?:from|import) .*", code, re.MULTILINE))
    needed = {library for name in LIBRARIES if name in imports for library in LIBRARIES[name]}
    pins = re.findall(r"^(([\w-]+)==\S+)", LOCK.read_text(encoding="utf-8"), re.MULTILINE)
    return [*(pin for pin, name in pins if name in needed), *requirements()]


def _linked_to_pages(markdown: str, language: str) -> str:
    markdown = markdown.replace(f"](../../../{language}/", "](")
    return re.sub(r"(\]\([\w-]+)\.ipynb(?=[#)])", r"\1.html", markdown)


def _installation(language: str, values: dict) -> str:
    comments = {
        "purpose": translate(
            "Run this first. It installs the course's package from the course's site, and this "
            "lesson's libraries from PyPI. It needs Python 3.11 or later, with pip.",
            language,
        ),
        "kept": translate(
            "Nothing is replaced if you have this version, or the whole project "
            "(a version with no +).",
            language,
        ),
    }
    no_address = translate(
        "This notebook does not know the course's address, so it can neither install the course "
        "nor follow its own links. Use the lesson's Download button with JavaScript on, or set "
        "SITE above to the lesson's address, up to the slash before {language}/.",
        language,
    ).format(language=language)
    failed = translate(
        "The installation failed: pip says why above. If the course's wheel is not found, or its "
        "hash differs, the site has changed since: download the notebook again, and take its first "
        "cell. If SITE is a local address, such as localhost, the site must be running, and a "
        "service such as Colab cannot reach it.",
        language,
    )
    return INSTALL.substitute(
        {name: json.dumps(value) for name, value in values.items()},
        **{name: "\n# ".join(textwrap.wrap(text, 88)) for name, text in comments.items()},
        no_address=_literal(no_address),
        failed=_literal(failed),
    )


def _literal(text: str) -> str:
    lines = textwrap.wrap(text, 76, drop_whitespace=False)
    return "\n            ".join(json.dumps(line, ensure_ascii=False) for line in lines)
