"""How well the question box finds and declines, on the built index. No browser is started."""

import json
import re
from pathlib import Path

import pytest

from petit_agent.course.ask.course import read_data
from petit_agent.language import LANGUAGES
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.quiz import parse_quiz
from petit_notebooks.source import Text, read_lesson
from tests.browser.questions.score import score

QUESTIONS = Path(__file__).with_name("questions")


@pytest.fixture(scope="module")
def entries(site):
    return {name: json.loads((site / name / "search.json").read_bytes()) for name in LANGUAGES}


def test_questions_find_their_page_and_others_are_declined(site):
    # The floors are under the measured figures, so that editing a lesson's prose need not fail.
    floors = {"found": 0.9, "declined": 0.75}
    for kind, results in score(QUESTIONS / "tuning.txt", site).items():
        missed = [text for is_right, text in results if not is_right]
        assert len(missed) < (1 - floors[kind]) * len(results), missed


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_lesson_and_each_entry_of_the_faq_has_its_needs_and_words(entries, language):
    faq = {
        each["id"].replace(".html", "") for each in entries[language] if "faq.html#" in each["id"]
    }
    for data in (read_data("needs", language), read_data("questions", language)["pages"]):
        assert {key for key in data if "#" in key} == faq
        assert data.keys() >= set(lesson_slugs())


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
