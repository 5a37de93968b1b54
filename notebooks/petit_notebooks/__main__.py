"""`make notebooks`: regenerate the lessons named, or all of them, with their outputs."""

import sys

import nbformat

from petit_build.paths import LOCALES, ROOT
from petit_notebooks import SourceError
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.course import current_course
from petit_notebooks.execute import execute
from petit_notebooks.generate import notebooks_of
from petit_notebooks.po_files import compile_catalogues
from petit_notebooks.source import read_lesson


def main(slugs: list[str]) -> None:
    compile_catalogues(LOCALES)
    for slug in slugs:
        for language in current_course().languages:
            lesson = read_lesson(slug, language)
            for path, notebook in notebooks_of(lesson).items():
                print(path.relative_to(ROOT), flush=True)
                execute(notebook, lesson)
                path.parent.mkdir(parents=True, exist_ok=True)
                nbformat.write(notebook, path)
            if lesson.note:
                print(f"Not all of it is translated. See: petit-agent translate {language}")


if __name__ == "__main__":
    try:
        main(sys.argv[1:] or lesson_slugs())
    except SourceError as error:
        sys.exit(str(error))
