"""Answers, written from the task alone, that only one case of their check tells apart."""

from pathlib import Path

import pytest

from petit_agent.course.checks import grade

ANSWERS = sorted(Path(__file__).with_name("telling_answers").glob("*/*.py"))


@pytest.mark.parametrize("file", ANSWERS, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_the_answer_gets_the_verdict_in_its_name(file):
    verdict = grade(file.parent.name, file.read_text(encoding="utf-8"))
    assert verdict.passed == file.name.startswith("right"), verdict
