"""Every exercise teaches what it claims to, in every language."""

import re
from functools import cache
from itertools import chain

import pytest

from petit_agent.course.checks import grade
from petit_agent.language import LANGUAGES, get_language, set_language
from petit_notebooks.catalogue import translate, translations
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.source import read_lesson

lesson = cache(read_lesson)
ROUNDS = 3
UNREADABLE = "Your code gave back something that the check cannot read."


@pytest.fixture(
    params=[
        (slug, language, exercise.id)
        for slug in lesson_slugs()
        for language in LANGUAGES
        for exercise in lesson(slug, "en").exercises
    ],
    ids="/".join,
)
def case(request):
    slug, language, id = request.param
    set_language(language)
    return next(found for found in lesson(slug, language).exercises if found.id == id), language


def redrawn(code):
    """The code seeds the draw: a verdict that depends on the draw should show here."""
    return [f"{code}\n# {round}" for round in range(ROUNDS)]


def mistake_in(exercise, code):
    mistake = grade(exercise.id, code).mistake
    assert mistake, f"This passed:\n{code}"
    assert mistake.advice != translate(UNREADABLE, get_language())
    return mistake


def test_the_exercise_is_complete(case):
    exercise, _ = case
    assert exercise.kind in ("fill", "fix", "write")
    assert 2 <= len(exercise.hints) <= 3
    assert exercise.reasoning and exercise.starter
    assert exercise.correct and exercise.canned and exercise.mistakes
    assert ("____" in exercise.starter) == (exercise.kind != "fix")


def test_the_starter_fails_kindly(case):
    exercise, _ = case
    mistake = mistake_in(exercise, exercise.starter)
    assert "____" in mistake.advice or (mistake.given and mistake.actual and mistake.expected)


def test_the_solution_and_other_correct_answers_pass(case):
    exercise, _ = case
    for code in chain(*map(redrawn, [exercise.solution, *exercise.correct])):
        verdict = grade(exercise.id, code)
        assert verdict.passed, f"{verdict}\n{code}"


def test_a_hard_coded_answer_fails(case):
    exercise, _ = case
    for code in chain(*map(redrawn, exercise.canned)):
        mistake_in(exercise, code)


def test_each_known_mistake_gets_its_own_message(case):
    exercise, language = case
    for code, says in exercise.mistakes:
        messages = [
            translate(text, language) for text in translations("fr") if says and says in text
        ]
        assert messages, f"No message contains {says!r}"
        patterns = [".*".join(map(re.escape, re.split(r"\{.*?\}", text))) for text in messages]
        for advice in (mistake_in(exercise, each).advice for each in redrawn(code)):
            assert any(re.search(each, advice, re.DOTALL) for each in patterns), (says, advice)
