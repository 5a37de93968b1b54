from collections import Counter
from gettext import GNUTranslations

import pytest

from petit_agent import calculate, describe, get_time, read_file
from petit_agent.language import LOCALES, set_language
from petit_notebooks.catalogue import translations
from petit_notebooks.po_files import compile_catalogues, read_messages
from petit_notebooks.texts import all_texts
from petit_notebooks.translating import report


def test_french_is_complete_and_fresh_and_every_translation_is_used():
    assert report("fr") == "", "Run: petit-agent translate fr --prepare"
    assert set(translations("fr")) - set(all_texts("fr")) == set()


def test_a_text_is_translated_once():
    counts = Counter(message.id for message in read_messages(LOCALES / "fr"))
    assert [english for english, count in counts.items() if count > 1] == []


def test_an_empty_or_fuzzy_translation_leaves_the_english(tmp_path):
    (tmp_path / "xx").mkdir()
    entries = ['msgid "a"\nmsgstr ""', '#, fuzzy\nmsgid "b"\nmsgstr "?"', 'msgid "c"\nmsgstr "ç"']
    (tmp_path / "xx/topic.po").write_text("\n\n".join(entries), encoding="utf-8")
    compile_catalogues(tmp_path)
    assert not (tmp_path / "xx.mo").exists(), "A folder is a draft until its settings say otherwise"
    (tmp_path / "xx/language.toml").write_text("draft = false", encoding="utf-8")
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
