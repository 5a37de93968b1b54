"""Find every short text that needs translating: all but the prose of lessons and pages."""

import ast
from functools import cache

from petit_agent.base.workspace import sample_files
from petit_agent.capstone.agent_file import agent_recipe
from petit_agent.capstone.layout import lay_out
from petit_agent.capstone.part4 import server_recipe
from petit_agent.language.rewriter import Translate
from petit_build.paths import BOOK, PACKAGE
from petit_notebooks import read_text
from petit_notebooks.catalogue import (
    marked_in,
    python_texts,
    script_texts,
    template_texts,
    translations,
)
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.course import current_course, our_languages
from petit_notebooks.figures import figure_svg
from petit_notebooks.package import own_checks
from petit_notebooks.source import Text, lesson_document, read_lesson


def _noting(texts: list[str]) -> Translate:
    def note(text: str) -> str:
        texts.append(text)
        return text

    return note


def lesson_texts(slug: str) -> list[str]:
    texts: list[str] = []
    note, language = _noting(texts), lesson_document(slug).language
    for block in read_lesson(slug, language, note).blocks:
        if isinstance(block, Text) and block.figure:
            figure_svg(block.figure, language, note)
    return texts


@cache
def interface_texts() -> list[str]:
    """What the pages and the package say, whatever the lessons."""
    texts = [*template_texts(), *script_texts(), *python_texts()]
    sample_files(_noting(texts))
    for recipe in agent_recipe(), server_recipe():
        lay_out(recipe, {}, dict.fromkeys(recipe.parts, ""), _noting(texts))
    return texts


def _tool_descriptions() -> list[str]:
    """Nothing marks a function as a tool: they are those whose docstring has been translated."""
    trees = (ast.parse(read_text(file)) for file in sorted(PACKAGE.rglob("*.py")))
    nodes = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    known = {text for language in our_languages() for text in translations(language)}
    return [text for text in map(ast.get_docstring, nodes) if text and text in known]


def all_texts(language: str) -> list[str]:
    course = current_course()
    texts = [*interface_texts(), *_tool_descriptions()] if language != "en" else []
    # Another course's title and captions are in the first of its languages.
    if language != ("en" if course.folder == BOOK else course.languages[0]):
        texts += [part.caption for part in course.parts] + [course.title] * (course.folder != BOOK)
    foreign = [slug for slug in lesson_slugs() if lesson_document(slug).language != language]
    texts += [text for slug in foreign for text in lesson_texts(slug)]
    texts += [
        text for file in own_checks().values() if file.stem in foreign for text in marked_in(file)
    ]
    return list(dict.fromkeys(filter(None, texts)))
