"""A check notices every small change to its solution, unless the changed code is right too.

Those that are right are listed in right_mutants/<lesson>.toml, by their changed line:

    [exercise-id]
    "Why these are right." = ['return "XXNo match.XX"']
"""

import difflib
import json
import tomllib
from pathlib import Path

import libcst
import pytest
from mutmut.mutation.mutators import mutation_operators

from petit_agent.course.checks import grade
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.source import read_lesson

LISTS = Path(__file__).with_name("right_mutants")
# A third operator changes the same strings.
REDUNDANT = ("string.lower", "string.upper")


def nodes_in_functions(node, inside=False):
    """A cell's other lines are samples and demonstrations, and annotations do not run."""
    if inside:
        yield node
    for child in node.children:
        if not isinstance(child, libcst.Annotation):
            yield from nodes_in_functions(child, inside or isinstance(node, libcst.FunctionDef))


def mutants_of(source):
    module = libcst.parse_module(source)
    for node in nodes_in_functions(module):
        for kind, name, operator in mutation_operators:
            if isinstance(node, kind) and name not in REDUNDANT:
                yield from (module.deep_replace(node, new).code for new in operator(node))


def change_in(mutant, source):
    lines = list(difflib.ndiff(source.splitlines(), mutant.splitlines()))
    added, removed = ([line[1:].strip() for line in lines if line[0] == sign] for sign in "+-")
    return " ".join(added or ["without", *removed])


@pytest.mark.parametrize("slug", lesson_slugs())
def test_each_mutant_of_a_solution_fails_or_is_listed_as_right(slug):
    file = LISTS / f"{slug}.toml"
    lists = tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
    listed = {(id, line) for id in lists for lines in lists[id].values() for line in lines}
    passing = set()
    for exercise in read_lesson(slug, "en").exercises:
        mutants = set(mutants_of(exercise.solution))
        assert mutants and grade(exercise.id, exercise.solution).passed, exercise.id
        passing |= {
            (exercise.id, change_in(mutant, exercise.solution))
            for mutant in mutants
            if grade(exercise.id, mutant).passed
        }
    report = [
        f"{trouble} [{id}] {json.dumps(line, ensure_ascii=False)}"
        for trouble, entries in [("Passes:", passing - listed), ("Stale:", listed - passing)]
        for id, line in sorted(entries)
    ]
    if report:
        pytest.fail("\n".join([f"Tighten the check, or update {file}", *report]), pytrace=False)
