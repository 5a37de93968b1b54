"""Write linked units as the text of one module. A name changes only where two of them clash."""

import ast
import re
from collections.abc import Iterator
from itertools import groupby

from petit_agent.capstone.bundle.linker import Linker, Place, Unit
from petit_agent.capstone.bundle.source import DEFINITIONS, IMPORTS, Edit, Import

FUTURE = "from __future__ import annotations"


class Writer:
    def __init__(self, linker: Linker, first_served: list[Place]) -> None:
        self.linker = linker
        self._header: set[str] = set()
        self._names: dict[tuple, str] = {}
        units = sorted(linker.units, key=lambda unit: bool(unit.module))
        words = {word for unit in units for word in re.findall(r"\w+", unit.source.text)}
        for unit, name in [*first_served, *((it, name) for it in units for name in it.names)]:
            key, free = (name, unit.names[name]), name
            if key not in self._names:
                # A new name must be no word of any unit, or a local variable could hide it.
                while free in self._names.values() or (free != name and free in words):
                    free += "_"
                self._names[key] = free
            if unit.names[name] == "builtins" and free != name:
                self._header.add(f"from builtins import {name} as {free}")

    def name(self, place: Place) -> str:
        return self._names.get((place.name, place.unit.names.get(place.name)), place.name)

    def header(self) -> str:
        """The imports that the texts written so far need."""
        lines = sorted(self._header - {FUTURE})
        named = [line.split(" import ") for line in lines if line.startswith("from ")]
        merged = [
            f"{source} import {', '.join(name for _source, name in group)}"
            for source, group in groupby(named, key=lambda pair: pair[0])
        ]
        plain = [line for line in lines if not line.startswith("from ")]
        return "\n".join([*self._header & {FUTURE}, *plain, *merged])

    def text(self, unit: Unit) -> str:
        source = unit.source
        edits = [edit for statement in source.statements for edit in self._edits(unit, statement)]
        if not unit.module:
            return source.edited(edits).strip()
        text, last = "", 0
        for statement in source.statements:
            start, end = source.lines_of(statement)
            if statement in unit.kept:
                code = source.edited(edits, start, end)
            elif isinstance(statement, IMPORTS):
                code = "\n".join(self._import_lines(unit, statement, source.imports[statement]))
            else:
                continue
            if code:
                text, last = text + ("\n" if start == last + 1 else "\n\n\n") + code, end
        return text.strip()

    def _edits(self, unit: Unit, statement: ast.stmt) -> Iterator[Edit]:
        source = unit.source
        if unit.module and statement not in unit.kept:
            return
        for node, group in groupby(source.imports[statement], key=lambda it: it.statement):
            lines = self._import_lines(unit, statement, imports := list(group))
            start, end = source.span(node)
            if not lines:
                yield source.commented_out(node) if node is statement else (start, end, "pass")
            elif lines != [it.line(it.name) for it in imports] or "*" in source.text[start:end]:
                yield start, end, "; ".join(lines)
        for use in source.uses[statement]:
            new = self.name(Place(unit, use.name))
            if new == use.name or isinstance(use.node, ast.alias):
                continue
            start = source.span(use.node)[0]
            if found := re.compile(rf"\b{use.name}\b").search(source.text, start):
                yield *found.span(), new
            defines = use.node is statement and isinstance(statement, DEFINITIONS)
            if defines and not getattr(statement, "decorator_list", None):
                end = source.lines_of(statement)[1]
                yield end, end, f'\n\n\n{new}.__name__ = "{use.name}"'

    def _import_lines(self, unit: Unit, statement: ast.stmt, imports: list[Import]) -> list[str]:
        lines = []
        for it in imports:
            is_global = any(use.node is it.alias for use in unit.source.uses[statement])
            name = self.name(Place(unit, it.name)) if is_global else it.name
            on_top = it.statement is statement
            if it.module == "__future__":
                self._header.add(FUTURE)
            elif on_top and it.name not in unit.names:
                continue
            elif it.from_course:
                value = self._value(unit, it, is_global)
                lines += [f"{name} = {value}"] if value != name else []
            elif on_top and unit.module:
                self._header.add(it.line(name))
            else:
                lines.append(it.line(name))
        return lines

    def _value(self, unit: Unit, brought: Import, is_global: bool) -> str:
        def written(value: Place | dict) -> str:
            if isinstance(value, Place):
                return self.name(value) if is_global else f'globals()["{self.name(value)}"]'
            self._header.add("from types import SimpleNamespace")
            members = ", ".join(f"{name}={written(member)}" for name, member in value.items())
            return f"SimpleNamespace({members})"

        target = self.linker.target(unit, brought)
        return written(target if isinstance(target, Place) else unit.members.get(brought.name, {}))
