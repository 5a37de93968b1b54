"""Turn into comments the lines with which a cell tries its code out.

A top-level statement is a demonstration if it only prints or asserts, if it reaches a model, a
tool or the exercise's function when it runs, or if it cannot run without another demonstration.
"""

import ast
import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

from petit_agent.base.current import get_model
from petit_agent.base.model import Model
from petit_agent.capstone.bundle import NotPortable
from petit_agent.capstone.bundle.source import DEFINITIONS, IMPORTS, Source
from petit_agent.grading.attempt import Attempt
from petit_agent.grading.grader import judged
from petit_agent.language import _


class Reached(BaseException):
    """Stops a demonstration. Not an Exception, so that a learner's `except` lets it through."""


def without_demonstrations(code: str, wanted: tuple[str, ...]) -> str:
    """`wanted` are the names that the exercise asks for."""
    found: list[ast.stmt] = []

    def rehearse(attempt: Attempt) -> None:
        answers, namespace = [*map(attempt.get, wanted)], {"__name__": "__main__"}
        found.extend(_demonstrations(Source(code), answers, namespace))
        for name, answer in zip(wanted, answers, strict=True):
            for tool in answer if isinstance(answer, dict) else ():
                if tool not in namespace.get(name, answer):
                    raise _made_by_a_demonstration(f"{name}[{tool!r}]")

    if mistake := judged(rehearse, code).mistake:
        raise NotPortable(mistake.advice)
    source = Source(code)
    spans = {source.span(statement) for statement in found}
    left_out = [it for it in source.statements if source.span(it) in spans]
    kept = [it for it in source.statements if it not in left_out]
    while helpers := _serving_only(left_out, kept, source, wanted):
        left_out, kept = left_out + helpers, [it for it in kept if it not in helpers]
    for name in sorted({*wanted, *source.reads(kept)} & source.setters.keys()):
        if not set(source.setters[name]) & set(kept):
            raise _made_by_a_demonstration(name)
    return source.edited(map(source.commented_out, left_out))


def _made_by_a_demonstration(name: str) -> NotPortable:
    return NotPortable(
        _("`{name}` is made by a line that calls a model or tries a tool out.", name=name)
    )


def _demonstrations(source: Source, answers: list, namespace: dict) -> list[ast.stmt]:
    functions = [f for it in answers for f in (it.values() if isinstance(it, dict) else [it])]
    tried = {_identity(getattr(inspect.unwrap(f), "__code__", None)) for f in functions}
    used_later = source.reads(it for it in source.statements if isinstance(it, DEFINITIONS))
    found = []
    for statement in source.statements:
        # STARTED = get_time() prepares a function that reads STARTED.
        prepares = isinstance(statement, ast.Assign | ast.AnnAssign) and any(
            use.sets and use.name in used_later for use in source.uses[statement]
        )
        trial = namespace.copy()
        if _only_shows(statement) or not _runs(statement, namespace, set() if prepares else tried):
            found.append(statement)
            namespace.clear()
            namespace.update(trial)
    return found


def _runs(statement: ast.stmt, namespace: dict, tried: set) -> bool:
    reached = False

    def watch(frame: FrameType, event: str, _argument: object) -> None:
        nonlocal reached
        code = frame.f_code
        if event == "call" and (
            _identity(code) in tried
            or code is get_model.__code__
            or (code.co_varnames[:1] == ("self",) and isinstance(frame.f_locals["self"], Model))
        ):
            reached = True
            raise Reached

    if isinstance(statement, ast.ImportFrom):  # `import *` has been spelt out, maybe as nothing
        statement = ast.parse(ast.unparse(statement) if statement.names else "pass").body[0]
    code = compile(ast.Module([statement], []), "<cell>", "exec")
    before: Callable | None = sys.getprofile()
    sys.setprofile(None if isinstance(statement, IMPORTS) else watch)
    try:
        with suppress(Exception, SystemExit, Reached):
            exec(code, namespace)
            return not reached
    finally:
        sys.setprofile(before)
    # The whole cell runs, so a definition is never at fault.
    return isinstance(statement, DEFINITIONS)


def _identity(code: object) -> tuple:
    """The same for each compilation of a function."""
    return getattr(code, "co_qualname", None), getattr(code, "co_firstlineno", None)


def _only_shows(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Name("print" | "display" | "pprint" | "help"))) | ast.Assert():
            return not any(isinstance(node, ast.NamedExpr) for node in ast.walk(statement))
        case ast.For(body=body, orelse=rest) | ast.If(body=body, orelse=rest):
            return all(map(_only_shows, body + rest))
    return False


def _serving_only(
    left_out: list[ast.stmt], kept: list[ast.stmt], source: Source, wanted: tuple[str, ...]
) -> list[ast.stmt]:
    """Functions such as `def demo():`, which nothing else names."""
    names = source.reads(left_out) - source.reads(kept) - set(wanted)
    return [
        it
        for it in kept
        if isinstance(it, DEFINITIONS) and it.name in names and not it.decorator_list
    ]
