"""Every exercise teaches what it claims to, in every language."""

import pytest

from petit_agent.language import LANGUAGES
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.proofs import exercise_faults
from petit_notebooks.source import read_lesson


@pytest.fixture(
    params=[
        (slug, language, exercise.id)
        for slug in lesson_slugs()
        for language in LANGUAGES
        for exercise in read_lesson(slug, "en").exercises
    ],
    ids="/".join,
)
def case(request):
    slug, language, id = request.param
    lesson = read_lesson(slug, language)
    return lesson, next(found for found in lesson.exercises if found.id == id)


def test_the_exercise_is_complete(case):
    _, exercise = case
    assert exercise.kind in ("fill", "fix", "write")
    assert 2 <= len(exercise.hints) <= 3
    assert exercise.reasoning and exercise.starter
    assert exercise.correct and exercise.canned and exercise.mistakes
    assert ("____" in exercise.starter) == (exercise.kind != "fix")


def test_right_answers_pass_and_each_wrong_one_gets_its_message(case):
    assert list(map(str, exercise_faults(*case))) == []
