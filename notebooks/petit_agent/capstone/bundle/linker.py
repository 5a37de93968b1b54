"""Decide what the file holds: each cell whole, and of our modules the definitions in use."""

import ast
import builtins
import inspect
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from petit_agent.capstone.bundle import NotPortable
from petit_agent.capstone.bundle.source import DEFINITIONS, IMPORTS, Import, Source, module_source
from petit_agent.language import _

# These need the page, the catalogue, data files or other packages.
STAYS = re.compile(
    r"petit_agent\.(base\.(current|workspace)|bridge|display|grading|language|local_model|models"
    r"|simulated|course(?!\.part4\.mcp_server))\b"
)


@dataclass(eq=False)
class Unit:
    """A source's share of the file. It has a namespace of its own until the file is written."""

    source: Source
    module: str = ""  # empty for a learner's cell
    swaps: dict["Place", "Place"] = field(default_factory=dict)  # for its own imports only
    kept: set[ast.stmt] = field(default_factory=set)
    names: dict[str, "Place | str"] = field(default_factory=dict)  # what each global stands for
    members: dict[str, dict] = field(default_factory=dict)  # what it uses of each module of ours
    after: list["Unit"] = field(default_factory=list)


class Place(NamedTuple):
    unit: Unit
    name: str


def module_unit(name: str) -> Unit:
    return Unit(module_source(name), name)


class Linker:
    def __init__(self, stand_ins: dict[str, Place]) -> None:
        """`stand_ins` replace definitions of the package, given by their dotted names."""
        self.stand_ins = stand_ins
        self.units: list[Unit] = []
        self._modules: dict[str, Unit] = {}

    def need(self, place: Place) -> None:
        unit, name = place
        if name in unit.names or name.startswith("__") or (name == "_" and unit.module):
            return
        unit.names[name] = self._meaning(place)
        if unit not in self.units:
            self.units.append(unit)
            for statement in unit.source.statements:
                if _always_kept(unit, statement):
                    self._keep(unit, statement)
        for statement in unit.source.setters.get(name, []):
            if not isinstance(statement, IMPORTS):
                self._keep(unit, statement)
        for brought in unit.source.imports_of(name):
            self._follow(unit, brought)

    def target(self, unit: Unit, brought: Import) -> Place | str:
        """The definition, or the module's name, that an import from the course leads to."""
        if brought.member is None:
            return brought.module if brought.alias.asname else "petit_agent"
        return self._member(unit, brought.module, brought.member)

    def in_order(self) -> list[Unit]:
        """Each unit comes after those that it imports at its top level."""
        seen: set[Unit] = set()

        def visit(units: list[Unit]) -> Iterator[Unit]:
            for unit in units:
                if unit not in seen:
                    seen.add(unit)
                    yield from visit(unit.after)
                    yield unit

        return list(visit(self.units))

    def _meaning(self, place: Place) -> Place | str:
        """Two units share a name in the file only if it has the same meaning in both."""
        unit, name = place
        setters, imports = unit.source.setters.get(name, []), unit.source.imports_of(name)
        if not setters and hasattr(builtins, name):
            return "builtins"
        meanings: set[Place | str] = {place for it in setters if not isinstance(it, IMPORTS)}
        for it in imports:
            if not it.from_course:
                meanings.add(it.line(name) if it.member or it.alias.asname else f"import {name}")
            elif isinstance(target := self.target(unit, it), Place) and target.name == name:
                meanings.add(self._meaning(target))
            else:
                meanings.add(place)
        return meanings.pop() if len(meanings) == 1 else place

    def _keep(self, unit: Unit, statement: ast.stmt) -> None:
        if statement in unit.kept:
            return
        unit.kept.add(statement)
        uses, inner = unit.source.uses[statement], unit.source.imports[statement]
        for use in uses:
            self.need(Place(unit, use.name))
        # A module of ours may import another package where it is at hand, inside a function.
        for brought in inner:
            if brought.from_course or not unit.module:
                self._follow(unit, brought, late=True)
        for node in ast.walk(statement):
            if isinstance(node, ast.Attribute):
                self._use_member(unit, statement, node)

    def _follow(self, unit: Unit, brought: Import, late: bool = False) -> None:
        if brought.from_course:
            if isinstance(target := self.target(unit, brought), Place):
                self.need(target)
                unit.after += [] if late else [target.unit]
        elif not brought.standard:
            raise _out_of_reach(brought.module)

    def _use_member(self, unit: Unit, statement: ast.stmt, node: ast.expr) -> tuple | None:
        """Note `module.name`. For a module of ours, return its name and what is used of it."""
        match node:
            case ast.Name(name):
                imports = [it for it in unit.source.imports[statement] if it.name == name]
                if any(use.node is node for use in unit.source.uses[statement]):
                    imports = unit.source.imports_of(name)
                for it in imports:
                    if it.from_course and isinstance(module := self.target(unit, it), str):
                        return module, unit.members.setdefault(name, {})
            case ast.Attribute(owner, name) if found := self._use_member(unit, statement, owner):
                module, members = found
                if isinstance(target := self._member(unit, module, name), str):
                    return target, members.setdefault(name, {})
                members[name] = target
                self.need(target)
                unit.after.append(target.unit)
        return None

    def _member(self, user: Unit, module: str, name: str) -> Place | str:
        if stand_in := self.stand_ins.get(f"{module}.{name}"):
            return stand_in
        value = getattr(__import__(module, fromlist=[name]), name)
        if inspect.ismodule(value) and value.__name__.startswith("petit_agent"):
            return value.__name__
        unit = self.module(module)
        match unit.source.imports_of(name):
            case [Import(member=str(member)) as passed_on] if passed_on.from_course:
                return self._member(user, passed_on.module, member)
        if STAYS.match(module):
            raise _out_of_reach(name)
        return user.swaps.get(Place(unit, name), Place(unit, name))

    def module(self, name: str) -> Unit:
        return self._modules.setdefault(name, module_unit(name))


def _always_kept(unit: Unit, statement: ast.stmt) -> bool:
    """All of a cell but its imports. Of a module, what acts on something rather than defines it."""
    if isinstance(statement, IMPORTS):
        return False
    if not unit.module:
        return True
    if isinstance(statement, DEFINITIONS):  # A decorator of the module's own may register it.
        used = {
            it.id for d in statement.decorator_list for it in ast.walk(d) if type(it) is ast.Name
        }
        return any(
            name in unit.source.setters and not unit.source.imports_of(name) for name in used
        )
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    defines = any(use.sets for use in unit.source.uses[statement])
    return isinstance(statement, ast.For | ast.While) or not (is_docstring or defines)


def _out_of_reach(name: str) -> NotPortable:
    return NotPortable(
        _("It needs `{name}`, which a file with only the standard library lacks.", name=name)
    )
