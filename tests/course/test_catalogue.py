import ast
import string
from collections import Counter

import pytest
from babel.messages.pofile import read_po

from petit_agent import calculate, describe, get_time, read_file
from petit_agent.language import LOCALES, catalogue, read_entries, set_language
from petit_notebooks import SourceError
from petit_notebooks.catalogue import translate
from petit_notebooks.paths import PACKAGE
from petit_notebooks.texts import all_texts, missing_entries

FILES = sorted(LOCALES.glob("fr/*.po"))


def package_docstrings():
    trees = (ast.parse(file.read_text(encoding="utf-8")) for file in PACKAGE.rglob("*.py"))
    nodes = (node for tree in trees for node in ast.walk(tree))
    return {ast.get_docstring(node) for node in nodes if isinstance(node, ast.FunctionDef)}


def test_every_text_is_translated_and_every_translation_is_used():
    texts = all_texts()
    assert missing_entries(texts) == ""
    assert set(catalogue("fr")) - set(texts) - package_docstrings() == set()


def test_a_missing_translation_stops_the_build():
    with pytest.raises(SourceError, match="Nobody wrote this"):
        translate("Nobody wrote this", "fr")


def test_a_text_is_translated_once():
    counts = Counter(english for file in FILES for english, _ in read_entries(file))
    assert [english for english, count in counts.items() if count > 1] == []


def test_translations_keep_their_placeholders():
    def names(text):
        try:
            return {
                name
                for _, name, _, _ in string.Formatter().parse(text)
                if name and name.isidentifier()
            }
        except ValueError:
            return set()

    assert [en for en, fr in catalogue("fr").items() if names(en) != names(fr)] == []


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_we_read_the_catalogue_as_babel_does(file):
    with file.open("rb") as stream:
        theirs = [(message.id, message.string) for message in read_po(stream) if message.id]
    assert read_entries(file) == theirs


@pytest.mark.parametrize("tool", [get_time, calculate, read_file])
def test_imported_tools_describe_themselves_in_the_lessons_language(tool):
    english = describe(tool)["function"]
    set_language("fr")
    french = describe(tool)["function"]
    assert french["description"] != english["description"]
    assert french["parameters"]["required"] == english["parameters"]["required"]
