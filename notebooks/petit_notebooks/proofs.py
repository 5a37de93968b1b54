"""`petit-agent test`: every cell runs, and every exercise teaches what it claims to."""

import re
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Iterator
from pathlib import Path

from petit_agent.course.checks import grade
from petit_agent.grading.verdict import Mistake
from petit_agent.language import set_language
from petit_notebooks import SourceError, slip
from petit_notebooks.catalogue import translate, translations
from petit_notebooks.course import VARIABLE, current_course
from petit_notebooks.execute import kernel_environment
from petit_notebooks.package import own_checks
from petit_notebooks.published import published_notebook, require_sound_lessons
from petit_notebooks.source import Exercise, Lesson

ROUNDS = 3
UNREADABLE = "Your code gave back something that the check cannot read."


def run_proofs() -> int:
    """In a process that imports the course's own package, with its checks."""
    environment = kernel_environment() | {VARIABLE: str(current_course().folder)}
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", __name__]
        return subprocess.run(command, env=environment, cwd=scratch).returncode


def exercise_faults(lesson: Lesson, exercise: Exercise) -> Iterator[SourceError]:
    set_language(lesson.code_language)
    answers = [
        ("starter", exercise.starter, ""),
        ("solution", exercise.solution, ""),
        *(("correct answer", code, "") for code in exercise.correct),
        *(("canned answer", code, "") for code in exercise.canned),
        *(("mistake", code, says) for code, says in exercise.mistakes),
    ]
    for role, code, says in answers:
        # The code seeds the draw: a verdict that depends on the draw should show here.
        draws = [code] if role == "starter" else [f"{code}\n# {n}" for n in range(ROUNDS)]
        mistakes = (grade(exercise.id, draw).mistake for draw in draws)
        faults = (_fault(role, mistake, says, lesson.code_language) for mistake in mistakes)
        if fault := next(filter(None, faults), ""):
            line = exercise.lines.get(code, exercise.line)
            yield slip(lesson.path, line, f"In `{exercise.id}`, this {role} {fault}")


def _fault(role: str, mistake: Mistake | None, says: str, language: str) -> str:
    must_pass = role in ("solution", "correct answer")
    if not mistake:
        return "" if must_pass else "passes the check."
    if mistake.advice == translate(UNREADABLE, language):
        return "makes the check itself raise an error."
    details = mistake.given, mistake.actual, mistake.expected
    if must_pass:
        return "fails: {} (given {!r}, got {}, expected {})".format(mistake.advice, *details)
    if role == "starter" and "____" not in mistake.advice and not all(details):
        return "fails without showing what was given, what came back and what was expected."
    if role == "mistake" and not _says(mistake.advice, says, language):
        return f"should be told {says!r}, and is told: {mistake.advice}"
    return ""


def _says(advice: str, words: str, language: str) -> bool:
    """`words` are from the message as it was written, and the advice may be its translation."""
    messages = [translated for text, translated in translations(language).items() if words in text]
    patterns = [".*".join(map(re.escape, re.split(r"\{.*?\}", text))) for text in messages]
    return bool(words) and any(
        re.search(p, advice, re.DOTALL) for p in [re.escape(words), *patterns]
    )


def lesson_faults(lesson: Lesson) -> Iterator[SourceError]:
    try:
        for exercise in lesson.exercises:
            yield from exercise_faults(lesson, exercise)
        published_notebook(lesson.slug, lesson.language)
    except SourceError as error:
        yield error
    except Exception as error:
        frames, files = traceback.extract_tb(error.__traceback__), own_checks()
        if not (own := [frame for frame in frames if Path(frame.filename).stem in files]):
            raise
        file, problem = files[Path(own[-1].filename).stem], f"{type(error).__name__}: {error}"
        yield slip(file, own[-1].lineno or 1, problem)


def main() -> int:
    failed = False
    for lesson in require_sound_lessons():
        faults = list(lesson_faults(lesson))
        print("FAILED" if faults else "passed", f"{lesson.language}/{lesson.slug}", flush=True)
        for fault in faults:
            print(fault, flush=True)
        failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except SourceError as error:
        sys.exit(f"petit-agent: {error}")
