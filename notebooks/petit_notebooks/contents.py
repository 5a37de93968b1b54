"""The current course's lessons: their order, their numbers, and what each needs first."""

from itertools import count, product
from string import ascii_uppercase

from petit_notebooks import line_of, slip
from petit_notebooks.course import current_course
from petit_notebooks.document import read_document


def lesson_slugs() -> list[str]:
    course = current_course()
    return list(filter(course.lesson, course.slugs))


def lesson_numbers() -> dict[str, str]:
    """Prose names a lesson by its file's number, whatever the list. Those with none get letters."""
    letters = ("".join(each) for size in count(1) for each in product(ascii_uppercase, repeat=size))
    starts = {slug: slug.partition("-")[0] for slug in lesson_slugs()}
    return {slug: str(int(it)) if it.isdecimal() else next(letters) for slug, it in starts.items()}


def lessons_needed(slug: str, earlier: list[str], way: tuple[str, ...] = ()) -> list[str]:
    """The `needs:` of its front matter. A lesson that is left out gives way to its own needs."""
    course = current_course()
    path = course.lesson(slug)
    assert path
    needs, found = read_document(path).metadata.get("needs", []), []
    for need in map(str, needs) if isinstance(needs, list) else [""]:
        if need in earlier:
            found.append(need)
        elif course.lesson(need) and need not in [*course.slugs, *way]:
            found += lessons_needed(need, earlier, (*way, need))
        else:
            problem = "`needs:` must list earlier lessons, as in [05-read-file]."
            problem += f" In _toc.yml, put {need} before {slug}." * (need in course.slugs)
            raise slip(path, line_of("needs:", path), problem)
    return [each for each in earlier if each in found]
