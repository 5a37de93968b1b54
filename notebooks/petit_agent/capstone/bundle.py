"""Gather definitions, and all that they need, from cells and from the package into one file."""

import ast
import inspect
import re
import symtable
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module
from itertools import groupby

from petit_agent.language.rewriter import Translate, rewrite


class NotPortable(Exception):
    """The code needs something that a lone file with the standard library cannot have."""


@dataclass(eq=False)
class Unit:
    """A cell or a module, and which of its top-level statements the file keeps."""

    source: str
    ours: bool = False
    links: dict[str, tuple["Unit", str]] = field(default_factory=dict)  # imports to redirect
    names: dict[str, str] = field(default_factory=dict)  # its names -> their names in the file
    kept: set[ast.stmt] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.statements = ast.parse(self.source).body
        for statement in self.statements:
            match statement:
                case ast.ImportFrom("petit_agent", [ast.alias("*")]):
                    statement.names = [*map(ast.alias, import_module("petit_agent").__all__)]
        self.sets = {statement: _sets(statement) for statement in self.statements}

    def text(self, translate: Translate) -> str:
        """Our code comes out in the reader's language; the learner's as they wrote it."""
        lines = self.source.split("\n")
        renamed = [
            (node.lineno, node.col_offset, old)
            for statement in self.kept
            for node in ast.walk(statement)
            for old in [getattr(node, "id", None) or getattr(node, "arg", None)]
            if isinstance(node, ast.Name | ast.arg) and old and self.names.get(old, old) != old
        ]
        for line, start, old in sorted(renamed, reverse=True):
            raw = lines[line - 1].encode()
            rest = raw[start:].decode().replace(old, self.names[old], 1)
            lines[line - 1] = raw[:start].decode() + rest
        text, last_line = "", 0
        for statement in sorted(self.kept, key=lambda kept: kept.lineno):
            gap = "\n" if statement.lineno == last_line + 1 else "\n\n\n"
            text += gap + self._cut(statement, lines)
            last_line = statement.end_lineno or 0
        return rewrite(text.strip(), translate) if self.ours else text.strip()

    def _cut(self, statement: ast.stmt, lines: list[str]) -> str:
        if name := getattr(statement, "name", None):
            line = statement.lineno - 1
            lines[line] = re.sub(rf"\b{name}\b", self.names[name], lines[line], count=1)
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        while first > 1 and lines[first - 2].startswith("#"):
            first -= 1
        return "\n".join(lines[first - 1 : statement.end_lineno])


def module_unit(name: str) -> Unit:
    return Unit(inspect.getsource(import_module(name)), ours=True)


class Bundle:
    def __init__(self) -> None:
        self._uses: dict[Unit, list[Unit]] = {}
        self._imports: dict[str, str] = {}  # a name in the file -> the line that imports it
        self._defined: set[str] = set()
        self._module = cache(module_unit)

    @property
    def units(self) -> list[Unit]:
        """Each comes after those that it imports from."""
        return [unit for unit in TopologicalSorter(self._uses).static_order() if unit.kept]

    def import_lines(self) -> str:
        lines = sorted(self._imports.values())
        named = [line.split(" import ") for line in lines if line.startswith("from ")]
        merged = [
            f"{source} import {', '.join(name for _source, name in group)}"
            for source, group in groupby(named, key=lambda pair: pair[0])
        ]
        return "\n".join([*(line for line in lines if line.startswith("import ")), *merged])

    def need(self, unit: Unit, name: str) -> str:
        """Keep what defines `name` in the unit, and return its name in the file."""
        if name in unit.names:
            return unit.names[name]
        setters = [statement for statement in unit.statements if name in unit.sets[statement]]
        if not setters or (name == "_" and unit.ours):
            return name
        if isinstance(setters[-1], ast.Import | ast.ImportFrom):
            unit.names[name] = self._import(unit, name, setters[-1])
            return unit.names[name]
        unit.names[name] = self._free(name)
        self._defined.add(unit.names[name])
        for statement in setters:
            if not isinstance(statement, ast.Import | ast.ImportFrom):
                self._keep(unit, statement)
        return unit.names[name]

    def _keep(self, unit: Unit, statement: ast.stmt) -> None:
        unit.kept.add(statement)
        for node in ast.walk(statement):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    _require_standard(getattr(node, "module", None) or alias.name)
        for name in sorted(_globals(symtable.symtable(ast.unparse(statement), "cell", "exec"))):
            self.need(unit, name)
        self._uses.setdefault(unit, [])

    def _import(self, unit: Unit, name: str, statement: ast.Import | ast.ImportFrom) -> str:
        alias = next(alias for alias in statement.names if _bound_by(alias) == name)
        module = getattr(statement, "module", None) or ""
        if module.split(".")[0] == "petit_agent":
            if alias.name in unit.links:
                return self.need(*unit.links[alias.name])
            if inspect.ismodule(getattr(import_module(module), alias.name)):
                raise NotPortable(f"{module}.{alias.name}")
            self._uses.setdefault(unit, []).append(self._module(module))
            return self.need(self._module(module), alias.name)
        _require_standard(module or alias.name)
        if module:
            lines = [f"from {module} import {ast.unparse(alias)}"]
        else:  # `import a.b` and `import a.c` both set `a`
            plain = [node for node in unit.statements if isinstance(node, ast.Import)]
            aliases = [alias for node in plain for alias in node.names if _bound_by(alias) == name]
            lines = [f"import {ast.unparse(alias)}" for alias in aliases]
        line = "\n".join(lines)
        if name in self._defined or self._imports.get(name, line) != line:
            name = self._free(name)
            line = f"{f'from {module} ' * bool(module)}import {alias.name} as {name}"
        self._imports[name] = line
        return name

    def _free(self, name: str) -> str:
        return self._free(f"{name}_") if name in self._defined or name in self._imports else name


def _require_standard(module: str) -> None:
    if module.split(".")[0] not in sys.stdlib_module_names:
        raise NotPortable(module)


def _bound_by(alias: ast.alias) -> str:
    if alias.name == "*":
        raise NotPortable("import *")
    return alias.asname or alias.name.split(".")[0]


def _sets(statement: ast.stmt) -> set[str]:
    """The names that a top-level statement defines or changes, as in TOOLS["x"] = f."""
    match statement:
        case ast.Import() | ast.ImportFrom():
            return set(map(_bound_by, statement.names))
        case ast.Assign([ast.Subscript(ast.Name(name))]):
            return {name}
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "update" | "append" | "add"))):
            return {name}
    symbols = symtable.symtable(ast.unparse(statement), "cell", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}


def _globals(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_global() and symbol.is_referenced():
            yield symbol.get_name()
    for child in table.get_children():
        yield from _globals(child)
