"""The lessons and their order, from the book's table of contents."""

import yaml

from petit_build.errors import BuildError
from petit_build.paths import BOOK, LESSONS


def lesson_slugs() -> list[str]:
    contents = yaml.safe_load((BOOK / "_toc.yml").read_text(encoding="utf-8"))
    names = [chapter["file"] for part in contents["parts"] for chapter in part["chapters"]]
    return [name for name in names if (LESSONS / f"{name}.md").exists()]


def lessons_needed(slug: str, earlier: list[str]) -> list[str]:
    """What a lesson needs first: the `needs:` of its front matter, which may be left out."""
    front_matter = next(yaml.safe_load_all((LESSONS / f"{slug}.md").read_text(encoding="utf-8")))
    needs = front_matter.get("needs", [])
    if not isinstance(needs, list) or any(need not in earlier for need in needs):
        raise BuildError(f"{slug}.md: `needs:` must list earlier lessons, as in [05-read-file].")
    return needs
