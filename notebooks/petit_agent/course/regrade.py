"""Grade an answer that was handed in, for the class report."""

import ast

from petit_agent.course.checks import grade
from petit_agent.language import set_language

GRADE_TYPE = "application/vnd.petit-agent.grade+json"


def regrade(exercise: str, source: str, languages: list[str], solutions: list[str]) -> dict:
    """An answer passes if it does in one of `languages`. If not, the first one says why."""
    if (shape := _shape(source)) and shape in map(_shape, solutions):
        return {"verdict": "solution", "feedback": ""}
    failures = []
    for language in languages:
        set_language(language)
        verdict = grade(exercise, source)
        if verdict.passed:
            return {"verdict": "passed", "feedback": ""}
        failures.append(str(verdict))
    return {"verdict": "failed", "feedback": failures[0]}


def _shape(source: str) -> str | None:
    """The code less its layout and comments. A docstring's words count: a model reads them."""
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return None
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Constant(str(text))):
                node.value = ast.Constant(" ".join(text.split()))
    return ast.dump(tree)
