"""Checks for 20-coding-agent."""

from contextlib import suppress
from pathlib import Path

from petit_agent.grading.attempt import Attempt
from petit_agent.language import _


def check_read_excerpt(attempt: Attempt) -> None:
    def excerpt(text: str, first: int, last: int) -> str:
        lines = enumerate(text.splitlines(), 1)
        return "\n".join(f"{number}: {line}" for number, line in lines if first <= number <= last)

    spans = [(2, 3), (2, 2), (1, 4), (0, 2), (-2, 1), (3, 9), (5, 9), (3, 2), (-3, -1)]
    cases = [("a\nb\nc\nd", *span) for span in spans]
    cases += [("if a:\n    b\n\n    b\n", 1, 9), ("\n\na", 2, 3), ("", 1, 3)]
    for count in 12, 20:
        text = "\n".join(attempt.words(count))
        cases.append((text, attempt.random.randint(2, 9), attempt.random.randint(10, count - 1)))
    attempt.compare("excerpt", excerpt, cases)


def check_protect_tests(attempt: Attempt) -> None:
    project, word = attempt.workspace / "project", attempt.word()
    for path in "src/marks.py", "tests/test_marks.py", f"src/{word}/a.py", "src/notes.txt":
        (project / path).parent.mkdir(parents=True, exist_ok=True)
        (project / path).touch()
    inside = ["src/marks.py", f"src/{word}/a.py", f"src/{attempt.word()}.py", "./src/marks.py"]
    inside += ["tests/../src/marks.py", "src/latests.py", "src/a.b.py"]
    outside = ["tests/test_marks.py", "conftest.py", "pytest.ini", f"{word}.py", "src.py"]
    outside += ["src/../tests/test_marks.py", "src/../conftest.py", f"src-{word}/a.py"]
    outside += ["tests/src/a.py", "../src/a.py", str(attempt.workspace / "src/a.py")]
    not_python = ["src/notes.txt", "src/marks.pyc", "src/a.py.txt", "src/happy", f"src/{word}"]
    groups = [
        (inside, True, _("This path ends at a `.py` file in `src`: allow it.")),
        (outside, False, _("This path ends outside `src`: refuse it.")),
        (not_python, False, _("This path does not end at a `.py` file: refuse it.")),
    ]
    with suppress(OSError):  # Windows may not allow links
        (project / "src/link.py").symlink_to(project / "tests/test_marks.py")
        (project / "src/linked").symlink_to(project / "tests", target_is_directory=True)
        advice = _("This path goes through a link to the tests: refuse it.")
        groups.append((["src/link.py", "src/linked/test_marks.py"], False, advice))
    for paths, allowed, advice in groups:
        for path in paths:
            outcome = attempt.call("may_edit", path)
            outcome.expect(allowed, advice if outcome.value == (not allowed) else "")


def check_undo_edit(attempt: Attempt) -> None:
    many = attempt.random.randint(4, 30)
    counts = [(2, 0), (1, 2), (1, 1), (3, 2), (0, 0), (0, 1), (many, many + 1), (many, many - 1)]
    errors = [RuntimeError("pytest"), SyntaxError("invalid syntax"), ZeroDivisionError("1 / 0")]
    for before, after in counts:
        _try_an_edit(attempt, before, after)
    for before, error in zip((1, 0, many), errors, strict=True):
        _try_an_edit(attempt, before, error)


def _try_an_edit(attempt: Attempt, before: int, after: int | Exception) -> None:
    file = Path("workspace", f"{attempt.word()}.py")
    old, new = f"\n{attempt.word()} = 1\n{attempt.word()} = 2\n", f"{attempt.word()} = 3\n"
    file.write_text(old)

    def count_failures() -> int:
        if file.read_text() == old:
            return before
        if isinstance(after, Exception):
            raise after
        return after

    outcome = attempt.call("try_edit", file, new, count_failures)
    outcome.given = _(
        "count_failures() gives {before} on the old text, and {after} on the new",
        before=before,
        after=repr(after),
    )
    keep = isinstance(after, int) and after <= before
    advice = _("This edit must be undone: put the old text back, and return `False`.")
    if keep:
        advice = _("Here no more tests fail than before: keep the new text, and return `True`.")
    if outcome.error is after:
        outcome.fail(advice, "False")
    outcome.expect(keep, advice)
    text, expected = file.read_text() if file.exists() else None, new if keep else old
    if text != expected:
        outcome.fail(advice, f"file.read_text() == {expected!r}", f"file.read_text() == {text!r}")
