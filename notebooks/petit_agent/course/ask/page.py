"""What the page calls: `load` once, then `ask`, which displays the answer as data."""

import json

from petit_agent.base.current import get_model
from petit_agent.course.ask.agent import Answer, answer
from petit_agent.course.ask.course import Course
from petit_agent.display import markup
from petit_agent.display.trace_html import trace_html
from petit_agent.language import get_language, set_language

MEDIA_TYPE = "application/vnd.petit-agent.answer+json"

_courses: dict[str, Course] = {}


def load(language: str, search_json: str) -> None:
    set_language(language)
    _courses[language] = Course(json.loads(search_json), language)


def ask(question: str) -> None:
    # Half an emoji, cut by a paste, is not text that can be sent anywhere.
    question = question.encode(errors="replace").decode()
    result = answer(question, _courses[get_language()], get_model())
    markup.show(result.written, markup.Html(), {MEDIA_TYPE: as_data(result)})


def as_data(result: Answer) -> dict:
    """The `Answer` of lite/src/ask/answer.ts."""
    return {
        "credit": result.credit,
        "written": result.written,
        "failure": result.failure,
        "sources": [
            {"address": section.id, "page": section.page, "title": section.title, "quote": text}
            for section, text in result.quotes.items()
        ],
        "trace": trace_html(result.trace) if result.trace else "",
    }
