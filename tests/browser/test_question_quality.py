"""How well the question box finds and declines, on the built index. No browser is started.

`pytest -s` prints the figures of book/docs/question-box.md.
"""

import json
import re
from pathlib import Path

import pytest

from petit_agent import PracticeModel
from petit_agent.course.ask.agent import answer
from petit_agent.course.ask.course import Course
from petit_agent.language import LANGUAGES, set_language
from petit_agent.taught.retrieval import keywords
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.quiz import parse_quiz
from petit_notebooks.source import Text, read_lesson

QUESTIONS = Path(__file__).with_name("questions")


@pytest.fixture(scope="module")
def entries(site):
    return {name: json.loads((site / name / "search.json").read_bytes()) for name in LANGUAGES}


@pytest.fixture(scope="module")
def courses(entries):
    return {language: Course(entries[language], language) for language in LANGUAGES}


def read_questions(name):
    lines = (QUESTIONS / f"{name}.txt").read_text(encoding="utf-8")
    return re.findall(r"^(\w\w) (\S+) \| (.+)", lines, re.MULTILINE)


def unlike_tuning(questions):
    """Those that share under half of their keywords with every tuning question."""
    tuned = [set(keywords(question)) for *_, question in read_questions("tuning")]

    def is_new(words):
        return all(len(words & other) < len(words | other) / 2 for other in tuned)

    return [each for each in questions if is_new(set(keywords(each[-1])))]


SETS = {name: read_questions(name) for name in ("tuning", "held_out")}
SETS["held_out_unlike_tuning"] = unlike_tuning(SETS["held_out"])
# The floors are under the measured figures, so that editing a lesson's prose need not fail.
FLOORS = {"tuning": 0.88, "held_out": 0.92, "held_out_unlike_tuning": 0.9}


@pytest.mark.parametrize("name", SETS)
def test_questions_find_their_lesson_and_others_are_declined(courses, name):
    outcomes = {"found": {}, "declined": {}}
    for language, lessons, question in SETS[name]:
        set_language(language)
        sources = list(answer(question, courses[language], PracticeModel()).quotes)[:3]
        if lessons == "-":
            outcomes["declined"][question] = not sources
        else:
            outcomes["found"][question] = any(each.id[:2] in lessons.split(",") for each in sources)
    for kind, right in outcomes.items():
        print(f"\n{name}: {sum(right.values())} of {len(right)} {kind}")
    for right in outcomes.values():
        missed = [question for question in right if not right[question]]
        assert len(missed) <= (1 - FLOORS[name]) * len(right), missed


def letters(text):
    return re.sub(r"\W", "", text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_index_holds_no_solution_hint_or_quiz_answer(entries, language):
    lessons = [read_lesson(slug, language) for slug in lesson_slugs()]
    exercises = [exercise for lesson in lessons for exercise in lesson.exercises]
    texts = [block for lesson in lessons for block in lesson.blocks if isinstance(block, Text)]
    options = [option for text in texts if text.quiz for option in parse_quiz(text.markdown)[1]]
    secrets = [text for each in exercises for text in (*each.hints, each.reasoning)]
    secrets += [option.text + option.why for option in options]
    # Two lines at a time: a statement may well name one line of its solution.
    for lines in (exercise.solution.splitlines() for exercise in exercises):
        secrets += [a + b for a, b in zip(lines, lines[1:], strict=False) if a and b]
    secrets = [letters(secret) for secret in secrets if len(letters(secret)) > 30]
    index = letters(
        json.dumps([[*each.values()] for each in entries[language]], ensure_ascii=False)
    )
    assert len(secrets) > 300
    assert [secret for secret in secrets if secret in index] == []
