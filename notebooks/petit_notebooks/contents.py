"""The lessons and their order, from the book's table of contents."""

import yaml

from petit_build.paths import BOOK, LESSONS


def lesson_slugs() -> list[str]:
    contents = yaml.safe_load((BOOK / "_toc.yml").read_text(encoding="utf-8"))
    names = [chapter["file"] for part in contents["parts"] for chapter in part["chapters"]]
    return [name for name in names if (LESSONS / f"{name}.md").exists()]
