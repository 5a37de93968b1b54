import ast
import string
from collections import Counter
from gettext import GNUTranslations

import pytest

from petit_agent import calculate, describe, get_time, read_file
from petit_agent.language import LOCALES, set_language
from petit_build.paths import PACKAGE
from petit_notebooks import SourceError
from petit_notebooks.catalogue import translate, translations
from petit_notebooks.po_files import compile_catalogues, read_messages
from petit_notebooks.texts import all_texts, missing_entries


def package_docstrings():
    trees = (ast.parse(file.read_text(encoding="utf-8")) for file in PACKAGE.rglob("*.py"))
    nodes = (node for tree in trees for node in ast.walk(tree))
    return {ast.get_docstring(node) for node in nodes if isinstance(node, ast.FunctionDef)}


def test_every_text_is_translated_and_every_translation_is_used():
    texts = all_texts()
    assert missing_entries(texts) == ""
    assert set(translations("fr")) - set(texts) - package_docstrings() == set()


def test_a_missing_translation_stops_the_build():
    with pytest.raises(SourceError, match="Nobody wrote this"):
        translate("Nobody wrote this", "fr")


def test_a_text_is_translated_once():
    counts = Counter(message.id for message in read_messages(LOCALES / "fr"))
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

    assert [en for en, fr in translations("fr").items() if names(en) != names(fr)] == []


def test_an_empty_or_fuzzy_translation_leaves_the_english(tmp_path):
    (tmp_path / "xx").mkdir()
    entries = ['msgid "a"\nmsgstr ""', '#, fuzzy\nmsgid "b"\nmsgstr "?"', 'msgid "c"\nmsgstr "ç"']
    (tmp_path / "xx/topic.po").write_text("\n\n".join(entries), encoding="utf-8")
    compile_catalogues(tmp_path)
    with (tmp_path / "xx.mo").open("rb") as compiled:
        assert list(map(GNUTranslations(compiled).gettext, "abc")) == ["a", "b", "ç"]


@pytest.mark.parametrize("tool", [get_time, calculate, read_file])
def test_imported_tools_describe_themselves_in_the_lessons_language(tool):
    english = describe(tool)["function"]
    set_language("fr")
    french = describe(tool)["function"]
    assert french["description"] != english["description"]
    assert french["parameters"]["required"] == english["parameters"]["required"]
