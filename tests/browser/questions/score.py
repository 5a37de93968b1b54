"""Score files of questions against the built site's index, with no browser.

    make site && .venv/bin/python -m tests.browser.questions.score FILE…

A line reads `fr 07,faq | comment…`: the language, the pages that answer (a slug, or its number),
then the question. `-` in place of the pages marks one to decline. `#` starts a comment.
A question is found when one of its pages is among the first three links.
"""

import json
import re
import sys
from pathlib import Path

from petit_agent import PracticeModel
from petit_agent.course.ask.agent import answer
from petit_agent.course.ask.course import Course
from petit_agent.language import LANGUAGES, set_language
from petit_build.paths import BOOK

LINE = re.compile(rf"({'|'.join(LANGUAGES)}) +(\S+) *\| *(.+)")


def score(file: Path, site: Path) -> dict[str, list[tuple[bool, str]]]:
    """For the questions to find and those to decline: whether each went right, and its links."""
    courses = {
        language: Course(json.loads((site / language / "search.json").read_bytes()), language)
        for language in LANGUAGES
    }
    outcomes: dict[str, list[tuple[bool, str]]] = {"found": [], "declined": []}
    for line in map(str.strip, file.read_text(encoding="utf-8").splitlines()):
        if not line or line.startswith("#"):
            continue
        if not (parts := LINE.fullmatch(line)):
            raise ValueError(f"{file}: expected `en 04,faq | question`, not {line!r}")
        language, pages, question = parts.groups()
        set_language(language)
        sources = list(answer(question, courses[language], PracticeModel()).quotes)[:3]
        slugs = [each.id.partition(".html")[0] for each in sources]
        names = {*slugs, *(slug.partition("-")[0] for slug in slugs)}
        is_right = not slugs if pages == "-" else not names.isdisjoint(pages.split(","))
        outcomes["declined" if pages == "-" else "found"].append((is_right, f"{line} -> {slugs}"))
    return outcomes


if __name__ == "__main__":
    for name in sys.argv[1:]:
        for kind, results in score(Path(name), BOOK.parent / "_site").items():
            missed = [text for is_right, text in results if not is_right]
            print(*missed, sep="\n")
            print(f"{name}: {len(results) - len(missed)} of {len(results)} {kind}")
