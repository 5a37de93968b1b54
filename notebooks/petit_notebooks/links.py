"""Links between a course's pages."""

import re
from pathlib import Path

from petit_notebooks import line_of, slip
from petit_notebooks.course import current_course

_CODE_OR_LINK = re.compile(
    r"```.*?```|`[^`\n]*`|\[(?P<text>[^\[\]]*)\]\((?P<slug>[\w-]+)\.(?P<kind>ipynb|html|md)(#[^)]*)?\)",
    re.DOTALL,
)


def without_dead_links(markdown: str, file: Path, line: int) -> str:
    """A link to a lesson or a page that the course leaves out becomes its text."""
    course = current_course()

    def mended(link: re.Match) -> str:
        if not (slug := link["slug"]):
            return str(link[0])
        right = "ipynb" if course.lesson(slug) else "html" if course.page(slug) else None
        if not right or link["kind"] == "md":
            problem = f"Link to {slug}.{right}." if right else f"There is no lesson or page {slug}."
            raise slip(file, line_of(f"({slug}.", file, line), problem)
        return str(link[0] if slug in course.slugs else link["text"])

    return _CODE_OR_LINK.sub(mended, markdown)
