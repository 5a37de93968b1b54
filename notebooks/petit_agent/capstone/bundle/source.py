"""A cell or a module, parsed: its statements, its imports and the global names that it uses."""

import ast
import inspect
import re
import sys
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from importlib.util import resolve_name
from itertools import accumulate
from typing import Any, NamedTuple

from petit_agent.capstone.bundle.scopes import global_uses, imported_name

Edit = tuple[int, int, str]  # from, to, new text
IMPORTS = ast.Import | ast.ImportFrom
DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class Import(NamedTuple):
    """One name that an import statement brings."""

    statement: ast.stmt
    module: str
    member: str | None  # None for `import module`
    alias: ast.alias

    @property
    def name(self) -> str:
        return imported_name(self.alias)

    @property
    def from_course(self) -> bool:
        return self.module.split(".")[0] == "petit_agent"

    @property
    def standard(self) -> bool:
        return self.module.split(".")[0] in sys.stdlib_module_names

    def line(self, name: str) -> str:
        """The import alone, under that name."""
        if self.member:
            return f"from {self.module} import {self.member}" + f" as {name}" * (
                name != self.member
            )
        if name == self.name:
            return f"import {ast.unparse(self.alias)}"
        if "." in self.module and not self.alias.asname:
            return f'{name} = __import__("{self.module}")'
        return f"import {self.module} as {name}"


class Source:
    def __init__(self, text: str, package: str = "") -> None:
        self.text = text
        self.statements = ast.parse(text).body
        self._lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self.imports = {it: self._imports(it, package) for it in self.statements}
        self.uses = {it: list(global_uses(it)) for it in self.statements}
        self.setters: dict[str, list[ast.stmt]] = {}
        for statement, uses in self.uses.items():
            for name in {use.name for use in uses if use.sets}:
                self.setters.setdefault(name, []).append(statement)

    def reads(self, statements: Iterable[ast.stmt]) -> set[str]:
        return {use.name for it in statements for use in self.uses[it] if not use.sets}

    def imports_of(self, name: str) -> list[Import]:
        setters = self.setters.get(name, [])
        return [it for setter in setters for it in self.imports[setter] if it.name == name]

    def span(self, node: Any) -> tuple[int, int]:
        def offset(line: int, byte: int) -> int:
            return self._starts[line - 1] + len(self._lines[line - 1].encode()[:byte].decode())

        return offset(node.lineno, node.col_offset), offset(node.end_lineno, node.end_col_offset)

    def lines_of(self, statement: ast.stmt) -> tuple[int, int]:
        """The span of a statement's lines, with its decorators and the comments just above."""
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        while first > 1 and self._lines[first - 2].startswith("#"):
            first -= 1
        return self._starts[first - 1], self._starts[statement.end_lineno or first] - 1

    def commented_out(self, statement: ast.stmt) -> Edit:
        start, end = self.span(statement)
        if statement.col_offset or re.match(r"\s*;", self.text[end:]):
            return start, end, "pass"
        return start, end, re.sub("(?m)^", "# ", self.text[start:end])

    def edited(self, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> str:
        end = len(self.text) if end is None else end
        text = ""
        for first, last, new in sorted(edits):
            if start <= first and last <= end:
                text, start = text + self.text[start:first] + new, last
        return text + self.text[start:end]

    def _imports(self, statement: ast.stmt, package: str) -> list[Import]:
        found = []
        for node in ast.walk(statement):
            if isinstance(node, ast.Import):
                found += [Import(node, alias.name, None, alias) for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                if node.names[0].name == "*":
                    node.names = [*map(ast.alias, self._taken_by_star(module))]
                found += [Import(node, module, alias.name, alias) for alias in node.names]
        return found

    def _taken_by_star(self, module: str) -> list[str]:
        members = vars(import_module(module))
        public = members.get("__all__") or [name for name in members if name[0] != "_"]
        return sorted(set(public) & set(re.findall(r"\w+", self.text)))


@cache
def module_source(name: str) -> Source:
    module = import_module(name)
    return Source(inspect.getsource(module), module.__package__ or "")
