"""Find where code reads or sets a global name. `symtable` knows which names, but not where."""

import ast
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Use(NamedTuple):
    node: ast.AST
    name: str
    sets: bool


def global_uses(
    node: ast.AST, local: Set[str] = frozenset(), enclosing: Set[str] = frozenset()
) -> Iterator[Use]:
    """`local` names hide globals here. `enclosing` ones also hide them in functions below."""
    yield from (use for use in _uses(node) if use.name not in local)
    for child in _same_scope(node):
        yield from global_uses(child, local, enclosing)
    if isinstance(node, ast.ClassDef):
        attributes = set(enclosing)
        for statement in node.body:
            own = _set_in([statement])
            uses = global_uses(statement, attributes, enclosing)
            yield from (use for use in uses if not (use.sets and use.name in own))
            if not isinstance(statement, ast.AnnAssign) or statement.value:
                attributes |= own
    elif isinstance(node, FUNCTIONS):
        body: list = node.body if isinstance(node.body, list) else [node.body]
        parameters = {it.arg for it in ast.iter_child_nodes(node.args) if isinstance(it, ast.arg)}
        shared = {name for it in _scope(body) if isinstance(it, ast.Global) for name in it.names}
        inner = {*enclosing, *parameters, *_set_in(body)} - shared
        for statement in body:
            yield from global_uses(statement, inner, inner)
    elif isinstance(node, COMPREHENSIONS):
        inner = {*enclosing, *_set_in(loop.target for loop in node.generators)}
        first = node.generators[0]
        for part in [*ast.iter_child_nodes(node), *first.ifs]:
            if part is not first:
                yield from global_uses(part, inner, inner)


def imported_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.split(".")[0]


def _uses(node: ast.AST) -> list[Use]:
    match node:
        case ast.Name(name, context):
            return [Use(node, name, not isinstance(context, ast.Load))]
        case ast.Global(names):
            return [Use(node, name, False) for name in names]
        case ast.alias():
            return [Use(node, imported_name(node), True)]
    # def, class, `except ... as` and the captures of `match`
    defined = getattr(node, "name", None) or getattr(node, "rest", None)
    return [Use(node, defined, True)] if isinstance(defined, str) else []


def _same_scope(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, COMPREHENSIONS):
        return [node.generators[0].iter]
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, FUNCTIONS | ast.ClassDef):
        body = node.body if isinstance(node.body, list) else [node.body]
        return [child for child in children if child not in body]
    return children


def _scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        yield node
        yield from _scope(_same_scope(node))
        if isinstance(node, COMPREHENSIONS):  # := reaches out of a comprehension
            yield from (it.target for it in ast.walk(node) if isinstance(it, ast.NamedExpr))


def _set_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {use.name for node in _scope(nodes) for use in _uses(node) if use.sets}
