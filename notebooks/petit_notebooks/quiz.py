"""A quiz question, written as a task list, becomes options that open to explain themselves."""

import re
import textwrap
from dataclasses import dataclass

from markdown_it import MarkdownIt

from petit_notebooks import SourceError
from petit_notebooks.catalogue import translate


@dataclass
class Option:
    text: str
    right: bool
    why: str


def parse_quiz(markdown: str) -> tuple[str, list[Option]]:
    question, *items = re.split(r"^- (?=\[[ x]\] )", markdown, flags=re.MULTILINE)
    options = []
    for item in items:
        text, _newline, why = item[4:].partition("\n")
        options.append(Option(text, item[1] == "x", textwrap.dedent(why).strip()))
    if sum(option.right for option in options) != 1 or not all(option.why for option in options):
        raise SourceError(f"A quiz has one [x] option, and each explains itself: {question}")
    return question.strip(), options


def quiz_markdown(id: str, markdown: str, language: str) -> str:
    verdicts = {
        "right": translate("Correct.", language),
        "wrong": translate("Not quite.", language),
    }
    question, options = parse_quiz(markdown)
    parts = [f'<div class="quiz" data-quiz="{id}">', question]
    for option in options:
        kind, text = "right" if option.right else "wrong", MarkdownIt().renderInline(option.text)
        opening = f'<details class="quiz-option {kind}" name="{id}"><summary>{text}</summary>'
        parts += [opening, f'<strong class="quiz-verdict">{verdicts[kind]}</strong> {option.why}']
        parts.append("</details>")
    return "\n\n".join([*parts, "</div>"])
