"""Measure the checks on answers that were written from the tasks alone.

python -m tests.course.blind --tasks    prints each task as a learner sees it
python -m tests.course.blind FOLDER     grades FOLDER/<exercise>/<right|wrong>-<n>.py
"""

import argparse
from collections import Counter
from itertools import pairwise
from pathlib import Path

from petit_agent.course.checks import grade
from petit_agent.language import LANGUAGES, set_language
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.source import Exercise, read_lesson


def print_tasks(language):
    for slug in lesson_slugs():
        for above, block in pairwise(read_lesson(slug, language).blocks):
            if isinstance(block, Exercise):
                before, heading, task = above.markdown.rpartition("### ")
                print(f"# {block.id} ({slug})\n\n{heading}{task}\n")
                print(f"```python\n{block.starter}\n```\n")


def print_misjudged(answers):
    """Return how many there are."""
    total, misjudged = Counter(), Counter()
    for file in answers:
        kind = file.name.partition("-")[0]
        verdict = grade(file.parent.name, file.read_text(encoding="utf-8"))
        total.update([kind, "all"])
        if verdict.passed != (kind == "right"):
            misjudged.update([kind, "all"])
            print(f"{file}\n{verdict}\n")
    for kind, count in sorted(total.items(), reverse=True):
        print(f"{kind}: {misjudged[kind]} of {count} misjudged ({misjudged[kind] / count:.1%})")
    return misjudged["all"]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("folder", nargs="?", type=Path)
    action.add_argument("--tasks", action="store_true")
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    options = parser.parse_args()
    set_language(options.language)
    if options.tasks:
        return print_tasks(options.language)
    answers = [*options.folder.glob("*/right-*.py"), *options.folder.glob("*/wrong-*.py")]
    if not answers:
        parser.error(f"{options.folder} holds no <exercise>/<right|wrong>-<n>.py")
    return bool(print_misjudged(sorted(answers)))


if __name__ == "__main__":
    raise SystemExit(main())
