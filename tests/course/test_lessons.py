"""The rules that every lesson keeps, and that its committed notebooks are up to date."""

import ast
import re
import symtable
from collections import Counter

import nbformat
import pytest

from petit_agent import start_lesson, tracing
from petit_agent.language import LANGUAGES
from petit_build.paths import NOTEBOOKS
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.generate import notebooks_of
from petit_notebooks.quiz import parse_quiz
from petit_notebooks.source import Code, Text, read_lesson

LESSONS = [read_lesson(slug, language) for slug in lesson_slugs() for language in LANGUAGES]
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda it: f"{it.language}/{it.slug}")


def cells(lesson):
    return [block for block in lesson.blocks if isinstance(block, Code)]


def quizzes(lesson):
    return [block for block in lesson.blocks if isinstance(block, Text) and block.quiz]


@each_lesson
def test_committed_notebooks_match_their_source(lesson):
    for path, generated in notebooks_of(lesson).items():
        stored = nbformat.read(path, as_version=4)
        for cell in stored.cells:
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
        assert stored == generated, f"Run: make notebooks LESSONS={lesson.slug}"


def test_no_notebook_outlives_its_source():
    expected = {path for lesson in LESSONS for path in notebooks_of(lesson)}
    stored = {path for language in LANGUAGES for path in (NOTEBOOKS / language).rglob("*.ipynb")}
    assert stored == expected


@each_lesson
def test_any_cell_runs_after_the_setup_cells_alone(lesson, tmp_path, monkeypatch, capsys):
    for position, cell in enumerate(cells(lesson)):
        (tmp_path / cell.id).mkdir()
        monkeypatch.chdir(tmp_path / cell.id)
        start_lesson(lesson.language)
        namespace = {"__name__": "__main__"}
        capsys.readouterr()
        monkeypatch.setattr("builtins.input", lambda prompt="": pytest.fail("setup asks for input"))
        with tracing.recording() as runs:
            for earlier in cells(lesson)[: position + 1]:
                if "setup" in earlier.tags:
                    exec(earlier.source, namespace)
        assert (runs, capsys.readouterr().out) == ([], ""), "A setup cell only defines things"
        if not {"setup", "raises-exception"} & set(cell.tags):
            monkeypatch.setattr("builtins.input", lambda prompt="": "yes")
            exec(cell.source, namespace)


@each_lesson
def test_an_unsolved_exercise_cannot_replace_what_setup_cells_define(lesson):
    def names(source, imported):
        symbols = symtable.symtable(source, "cell", "exec").get_symbols()
        return {s.get_name() for s in symbols if s.is_assigned() or (imported and s.is_imported())}

    setup = {
        name for cell in cells(lesson) if "setup" in cell.tags for name in names(cell.source, True)
    }
    for exercise in lesson.exercises:
        assert names(exercise.starter, False) & setup == set()


@each_lesson
def test_readers_meet_no_markup_and_no_translation_call(lesson):
    for notebook in notebooks_of(lesson).values():
        for cell in notebook.cells:
            assert not re.search(
                r"```\{|:::|\{\w+\}`|^\(\S+\)=$|# include|\b_\(", cell.source, re.M
            )


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_whole_agent_fits_in_fifty_lines(language):
    (cell,) = [cell for cell in cells(read_lesson("04-loop", language)) if cell.id == "whole-agent"]
    defined = [
        node.name for node in ast.parse(cell.source).body if isinstance(node, ast.FunctionDef)
    ]
    assert defined == ["dispatch", "run_agent"]
    assert len(cell.source.splitlines()) <= 50


@pytest.mark.parametrize("language", LANGUAGES)
def test_quizzes_cannot_be_won_by_position_or_length(language):
    lessons = [lesson for lesson in LESSONS if lesson.language == language]
    assert all(2 <= len(quizzes(lesson)) <= 3 for lesson in lessons)
    questions = [parse_quiz(quiz.markdown)[1] for lesson in lessons for quiz in quizzes(lesson)]
    wins = Counter()
    for options in questions:
        wins[[option.right for option in options].index(True)] += 1
        wins["longest"] += max(options, key=lambda option: len(option.text)).right
        wins["shortest"] += min(options, key=lambda option: len(option.text)).right
    assert max(wins.values()) <= len(questions) / 2, wins


def test_ids_are_unique():
    english = [lesson for lesson in LESSONS if lesson.language == "en"]
    ids = [exercise.id for lesson in english for exercise in lesson.exercises]
    ids += [quiz.quiz for lesson in english for quiz in quizzes(lesson)]
    ids += [f"{lesson.slug}/{cell.id}" for lesson in english for cell in cells(lesson)]
    assert len(ids) == len(set(ids))
