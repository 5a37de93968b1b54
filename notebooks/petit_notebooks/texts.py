"""Find every text that needs translating. Run it to list those that the catalogue lacks."""

import json
from collections.abc import Iterable

from petit_agent.capstone.agent_file import agent_recipe
from petit_agent.capstone.layout import lay_out
from petit_agent.capstone.part4 import server_recipe
from petit_agent.language import LANGUAGES
from petit_agent.language.rewriter import Translate
from petit_notebooks.catalogue import python_texts, script_texts, template_texts, translations
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.figures import figure_svg
from petit_notebooks.source import Text, read_lesson


def _noting(texts: list[str]) -> Translate:
    def note(text: str) -> str:
        texts.append(text)
        return text

    return note


def lesson_texts(slug: str) -> list[str]:
    texts: list[str] = []
    note = _noting(texts)
    for block in read_lesson(slug, "en", note).blocks:
        if isinstance(block, Text) and block.figure:
            figure_svg(block.figure, "en", note)
    return texts


def all_texts() -> list[str]:
    in_lessons = [text for slug in lesson_slugs() for text in lesson_texts(slug)]
    exported: list[str] = []
    for recipe in agent_recipe(), server_recipe():
        lay_out(recipe, {}, dict.fromkeys(recipe.parts, ""), _noting(exported))
    return [*exported, *python_texts(), *script_texts(), *template_texts(), *in_lessons]


def missing_entries(texts: Iterable[str]) -> str:
    """Entries ready to paste in a .po file, or nothing."""
    unique, report = dict.fromkeys(texts), []
    for language in LANGUAGES[1:]:
        if missing := [text for text in unique if not translations(language).get(text)]:
            report.append(f"# Translate in notebooks/petit_agent/language/locales/{language}/")
            report += [
                f'msgid {json.dumps(text, ensure_ascii=False)}\nmsgstr ""' for text in missing
            ]
    return "\n\n".join(report)


if __name__ == "__main__":
    print(missing_entries(all_texts()))
