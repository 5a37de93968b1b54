"""A teacher's course and a third language, up to the notebooks: no site is built here."""

import json
import shutil
import subprocess
import sys

import pytest

from petit_agent.language import LOCALES
from petit_book.notes import edition_notes
from petit_book.slips import traced_back
from petit_book.staging import edition_sources
from petit_lite.cli import main
from petit_notebooks import SourceError
from petit_notebooks.contents import lesson_numbers, lesson_slugs, lessons_needed
from petit_notebooks.course import using
from petit_notebooks.execute import kernel_environment
from petit_notebooks.languages import read_po_file
from petit_notebooks.package import course_package
from petit_notebooks.published import published_notebook, require_sound_lessons
from petit_notebooks.source import read_lesson
from petit_notebooks.translating import gaps, prepare, report, write_entries
from tests.course.own_course import SPANISH, add_french_lesson, edit

LESSON = "lessons/word-count.md"
FRENCH = "locales/fr/lessons/word-count.po"


@pytest.fixture
def course(tmp_path):
    """The starter, cut down to its own lesson."""
    assert main(["new", str(tmp_path / "mine")]) == 0
    contents = (tmp_path / "mine/_toc.yml").read_text(encoding="utf-8")
    ours = contents[contents.index("  - caption: Build") : contents.index("  - caption: Going")]
    edit(tmp_path / "mine/_toc.yml", ours, "")
    return tmp_path / "mine"


def test_new_overwrites_nothing(course, capsys):
    edit(course / "_config.yml", "My course", "Ours")
    assert main(["new", str(course)]) == 1
    assert "not empty" in capsys.readouterr().err
    assert "Ours" in (course / "_config.yml").read_text(encoding="utf-8")


def test_the_test_command_runs_a_teachers_checks_and_names_the_line(course, capfd):
    edit(course / "_config.yml", "[en, fr]", "[fr]")
    assert main(["test", "--course", str(course)]) == 0
    assert "passed fr/word-count" in capfd.readouterr().out
    edit(course / LESSON, "len(text.split())", "2")
    line = edit(course / "lessons/word-count.py", "    advice = _(", "    advice = oops(")
    assert main(["test", "--course", str(course)]) == 1
    printed = capfd.readouterr().out
    assert "word-count.md:33: In `count-words`, this solution fails" in printed
    assert f"word-count.py:{line}: NameError" in printed


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [
        ("_config.yml", 'author: ""', "autor: Me", "not a setting"),
        ("_config.yml", "[en, fr]", "[en, de]", "translate de --prepare"),
        ("_config.yml", "My course on agents", "Agents: a course", "not YAML"),
        ("_toc.yml", "word-count", "word-cont", "Is it word-count?"),
        (LESSON, "04-loop.ipynb", "04-lop.ipynb", "no lesson or page 04-lop"),
        (LESSON, "needs: [04-loop]", "needs: [word-count]", "earlier lessons"),
        (LESSON, 'three".split())', 'three".split()', "SyntaxError"),
        (LESSON, 'print("one', 'prnt("one', "NameError"),
        (LESSON, "```{code-cell}\n:id: split", "```{code-cell}", "`:id:`"),
        (LESSON, "```{code-cell}\n:id: count-words", "```{code-cell}\n:id: count", "check_count`"),
        (LESSON, '{"role": "hint"}', '{"role": "clue"}', "no role clue"),
        (LESSON, '{"role": "hint"}', '{"role": hint}', "cannot be read"),
        (LESSON, '{"role": "hint"}', '{"lang": "fr"}', "petit-agent upgrade"),
        ("lessons/word-count.py", "for count in", "for count on", "SyntaxError"),
        (FRENCH, 'msgstr "Écris', 'msgsr "Écris', ".po file"),
        (FRENCH, "(04-loop.ipynb), et", "(04-boucle.ipynb), et", "no lesson or page"),
        ("locales/fr/texts.po", 'msgid "Going further"', 'msgid "Going {far}"', "{name}"),
    ],
)
def test_a_slip_is_reported_with_its_file_and_line(course, name, old, new, says):
    line = edit(course / name, old, new)
    with using(course), pytest.raises(SourceError) as caught:
        require_sound_lessons()
        lessons_needed("word-count", [])
        published_notebook("word-count", "en")
    assert str(caught.value).startswith(f"{course / name}:{line}: ") and says in str(caught.value)


def test_the_list_decides_links_numbers_and_needs_and_a_lesson_may_be_french_only(course):
    add_french_lesson(course)
    edit(course / "_toc.yml", "- file: word-count", "- file: 04-loop")
    with using(course):
        assert lesson_numbers() == {"04-loop": "4", "zinzolin": "A"}
        assert lessons_needed("zinzolin", ["04-loop"]) == []
        assert lessons_needed("zinzolin", ["05-read-file"]) == ["05-read-file"]
        english, french = (published_notebook("zinzolin", code) for code in ("en", "fr"))
        sources = edition_sources("fr", {})
    assert english.cells[0].source.endswith("couleur\u00a0: un violet rougeâtre. Voir la leçon 7.")
    assert english.cells[1].source == "> This page is not translated. Its language: Français."
    assert english.cells[2:] == french.cells[1:]
    assert french.cells[-1].outputs[0].text == "violet\n"
    assert "](04-loop.ipynb" in sources["glossary.md"]
    assert "07-guardrails" not in "".join(sources.values())
    with using(course):
        warning = traced_back("/cache/zinzolin.ipynb:10003: WARNING", "/cache", sources, "fr")
    assert warning == f"{course}/lessons/zinzolin.md:10: WARNING"


def test_a_changed_text_falls_back_until_its_translation_is_brought_up_to_date(course):
    edit(course / LESSON, "badly. Give\n", "badly.\nGive ")
    with using(course):
        assert report("fr") == ""
    edit(course / LESSON, "How long is it?", "How long is that list?")
    for _before_and_after_preparing in range(3):
        with using(course):
            lesson = read_lesson("word-count", "fr")
            assert lesson.exercises[0].hints[0].endswith("How long is that list?")
            assert lesson.exercises[0].reasoning.startswith("Sans argument")
            assert "Certains passages" in lesson.note
            assert "stale: `text.split()` gives" in report("fr")
            prepare("fr")
    assert "#. `text.split()` gives a list of words. How long is it?" in (
        course / FRENCH
    ).read_text(encoding="utf-8")
    edit(course / FRENCH, "#, fuzzy\n", "")
    with using(course):
        assert read_lesson("word-count", "fr").note == report("fr") == ""


def test_a_third_language_is_one_folder(course):
    folder = course / "locales/es"
    shutil.copytree(SPANISH, folder)
    edit(course / "_config.yml", "languages: [en, fr]", "")
    with using(course) as opened:
        prepare("es")
        assert opened.languages == ["en", "fr"]
        assert not (course_package() / "language/locales/es").exists()

    edit(folder / "language.toml", "draft = true", "draft = false")
    with using(course) as opened:
        assert opened.languages == ["en", "es", "fr"]
        lesson = read_lesson("word-count", "es")
        assert lesson.blocks[0].markdown.startswith("# Una herramienta")
        assert lesson.code_language == "en" and "Some passages" in lesson.note
        assert len(edition_notes("es")) == 2
        assert b"herramienta" not in (course_package() / "language/locales/es.mo").read_bytes()

    # The rest is filled with the English, but for a sample file and a word of each list.
    for file in folder.rglob("*.po"):
        entries = {each.id: each.string or each.id for each in read_po_file(file) if each.id}
        write_entries(file, list(entries), entries)
    edit(folder / "texts.po", 'msgstr "private/salaries.txt"', 'msgstr "privado/sueldos.txt"')
    edit(folder / "practice.toml", "please", "cuánto")
    edit(folder / "questions.toml", "between", "entre")
    edit(folder / "needs.toml", "How does", "Cómo")
    with using(course):
        assert (gaps("es"), edition_notes("es")) == ({}, [])
        assert read_lesson("word-count", "es").code_language == "es"
        environment = kernel_environment()
    code = """from petit_agent import *
start_lesson("es")
print(read_file("privado/sueldos.txt"))
print(run_agent("cuánto 7*6?", PracticeModel(), {"calculate": calculate}).answer)"""
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=course)
    assert b"42" in printed


def test_upgrade_moves_the_french_to_a_po_file(course):
    blocks = [
        ({"lang": "en"}, "# Title\n\n## One"),
        ({"lang": "fr"}, "# Titre\n\n## Un ?"),
        ({"lang": "en"}, "End."),
        ({"lang": "fr"}, "Fin."),
    ]
    head = "---\nminutes: 1\ndescription: {en: 'Old: yes.', fr: Vieux.}\n---\n\n"
    old = "".join(f"+++ {json.dumps(options)}\n\n{text}\n\n" for options, text in blocks)
    (course / LESSON).write_text(head + old, encoding="utf-8")
    assert main(["upgrade", str(course / LESSON), "--course", str(course)]) == 0
    with using(course):
        english, french = (read_lesson(lesson_slugs()[0], code) for code in ("en", "fr"))
    assert [block.markdown for block in english.blocks] == ["# Title\n\n## One", "End."]
    assert [block.markdown for block in french.blocks] == ["# Titre\n\n## Un\u00a0?", "Fin."]
    assert (english.description, french.description, french.note) == ("Old: yes.", "Vieux.", "")
    assert not (LOCALES / "fr/lessons/word-count.po").exists()
