"""Lay out one edition's sources as Jupyter Book expects them."""

from pathlib import Path

import yaml

from petit_agent.providers.table import PROVIDERS, WEIGHTS
from petit_book.lessons import lesson_tasks, staged_lesson
from petit_book.notes import edition_notes
from petit_build.cache import fingerprint
from petit_notebooks.catalogue import page_messages, translate, translations
from petit_notebooks.contents import lesson_numbers, lessons_needed
from petit_notebooks.course import current_course
from petit_notebooks.document import page_text
from petit_notebooks.languages import settings
from petit_notebooks.published import published_notebook

SETTINGS = Path(__file__).with_name("jupyter_book.yml")


def edition_sources(language: str, site: dict) -> dict[str, str]:
    """File name -> content. `site` holds the addresses of the scripts, styles and runtime."""
    course, numbers = current_course(), lesson_numbers()
    chapters = [{"file": slug} for slug in course.slugs[1:]]
    contents = {"format": "jb-book", "root": "index", "chapters": chapters}
    files, lessons, notes = {"_toc.yml": yaml.safe_dump(contents)}, list(numbers), {}

    def add_lesson(slug: str) -> dict:
        notebook = published_notebook(slug, language)
        files[f"{slug}.ipynb"] = staged_lesson(notebook, language)
        about = notebook.metadata.petit_agent
        notes[slug] = about.get("note", "")
        needs = lessons_needed(slug, lessons[: lessons.index(slug)])
        return {
            "slug": slug,
            "number": numbers[slug],
            "needs": [numbers[need] for need in needs],
            "title": about.title,
            "description": about.description,
            "minutes": about.minutes,
            **lesson_tasks(notebook),
        }

    def add_page(slug: str) -> dict:
        page = course.page(slug)
        assert page
        files[page.name], notes[slug] = page_text(page, language)
        title = files[page.name].partition("\n")[0].removeprefix("# ")
        return {"slug": slug, "number": None, "title": title}

    add_page("index")
    parts = [
        {
            "caption": translate(part.caption, language),
            "has_lessons": any(slug in lessons for slug in part.slugs),
            "pages": [(add_lesson if slug in lessons else add_page)(slug) for slug in part.slugs],
        }
        for part in course.parts
    ]

    config = yaml.safe_load(SETTINGS.read_text(encoding="utf-8"))
    # Sphinx writes every page again when this changes.
    edition = site | {
        "course_title": translate(course.title, language),
        "course_author": course.author,
        "languages": [[code, settings(code)["name"]] for code in course.languages],
        "parts": parts,
        "page_notes": notes,
        "edition_notes": edition_notes(language),
        "messages": page_messages(language),
        "providers": [{"id": id, **known._asdict()} for id, known in PROVIDERS.items()],
        "weights": [{"id": id, **known._asdict()} for id, known in WEIGHTS.items()],
        "catalogue": fingerprint([str(translations(language))]),
    }
    config["sphinx"]["config"] |= {"language": language, "petit_edition": edition}
    return files | {"_config.yml": yaml.safe_dump(config)}


def stage(files: dict[str, str], folder: Path) -> bool:
    """Write only what differs, since Sphinx goes by dates. Tell whether anything did."""
    folder.mkdir(parents=True, exist_ok=True)
    present = {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()}
    for name in present.keys() - files.keys():
        (folder / name).unlink()
    for name, text in files.items() - present.items():
        (folder / name).write_text(text, encoding="utf-8")
    return present != files
