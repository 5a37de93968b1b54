"""`make notebooks`: regenerate the lessons named, or all of them, with their outputs."""

import sys

import nbformat

from petit_agent.language import LANGUAGES, LOCALES
from petit_build.paths import ROOT
from petit_notebooks import SourceError
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.execute import execute
from petit_notebooks.generate import notebooks_of
from petit_notebooks.po_files import compile_catalogues
from petit_notebooks.source import read_lesson
from petit_notebooks.texts import lesson_texts, missing_entries


def main(slugs: list[str]) -> None:
    compile_catalogues(LOCALES)
    if missing := missing_entries(text for slug in slugs for text in lesson_texts(slug)):
        raise SourceError(missing)
    for slug in slugs:
        for language in LANGUAGES:
            for path, notebook in notebooks_of(read_lesson(slug, language)).items():
                print(path.relative_to(ROOT), flush=True)
                execute(notebook)
                path.parent.mkdir(parents=True, exist_ok=True)
                nbformat.write(notebook, path)


if __name__ == "__main__":
    try:
        main(sys.argv[1:] or lesson_slugs())
    except SourceError as error:
        sys.exit(str(error))
