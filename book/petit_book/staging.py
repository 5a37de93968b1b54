"""Lay out one edition's sources as Jupyter Book expects them."""

import re
from pathlib import Path

import yaml

from petit_agent.providers.table import PROVIDERS, WEIGHTS
from petit_book.lessons import lesson_tasks, read_lesson, staged_lesson
from petit_build.cache import fingerprint
from petit_build.errors import BuildError
from petit_build.paths import BOOK, PACKAGE
from petit_notebooks.catalogue import page_messages, translate
from petit_notebooks.contents import lesson_slugs, lessons_needed
from petit_notebooks.source import prose


def edition_sources(language: str, site: dict) -> dict[str, str]:
    """File name -> content. `site` holds the addresses of the scripts, styles and runtime."""
    files = {"_toc.yml": (BOOK / "_toc.yml").read_text(encoding="utf-8")}
    contents = yaml.safe_load(files["_toc.yml"])
    lessons = lesson_slugs()

    def add_lesson(slug: str) -> dict:
        notebook = read_lesson(slug, language)
        files[f"{slug}.ipynb"] = staged_lesson(notebook, language)
        about = notebook.metadata.petit_agent
        earlier = lessons[: lessons.index(slug)]
        return {
            "slug": slug,
            "number": len(earlier) + 1,
            "needs": sorted(earlier.index(need) + 1 for need in lessons_needed(slug, earlier)),
            "title": about.title,
            "description": about.description,
            "minutes": about.minutes,
            **lesson_tasks(notebook),
        }

    def add_page(slug: str) -> dict:
        page = BOOK / "pages" / f"{slug}.md"
        if not page.exists():
            raise BuildError(f"_toc.yml lists {slug}: add it to notebooks/lessons/ or book/pages/.")
        text = files[page.name] = prose(page, language)
        title = re.search(r"^# (.+)", text, re.MULTILINE)
        if not title:
            raise BuildError(f"book/pages/{slug}.md needs a `# Title` in {language}.")
        return {"slug": slug, "number": None, "title": title[1]}

    add_page(contents["root"])
    parts = [
        {
            "caption": translate(part["caption"], language),
            "pages": [
                (add_lesson if chapter["file"] in lessons else add_page)(chapter["file"])
                for chapter in part["chapters"]
            ],
        }
        for part in contents["parts"]
    ]

    config = yaml.safe_load((BOOK / "_config.yml").read_text(encoding="utf-8"))
    # Sphinx writes every page again when this changes.
    edition = site | {
        "parts": parts,
        "messages": page_messages(language),
        "providers": [{"id": id, **known._asdict()} for id, known in PROVIDERS.items()],
        "weights": [{"id": id, **known._asdict()} for id, known in WEIGHTS.items()],
        "catalogue": fingerprint([PACKAGE / "language/locales"]),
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
