"""The text of an exported file: contents, usage, the course's toolbox, the parts, the program."""

import platform
from collections.abc import Callable
from typing import NamedTuple

from petit_agent.capstone.bundle.linker import Linker, Place, Unit, module_unit
from petit_agent.capstone.bundle.source import Source
from petit_agent.capstone.bundle.versions import (
    has_early_annotation,
    python_needed,
    with_older_f_strings,
)
from petit_agent.capstone.bundle.writer import FUTURE, Writer
from petit_agent.language import _, get_language
from petit_agent.language.rewriter import Translate, rewrite

CONNECTION = "petit_agent.capstone.connection"
MARK = "###"
GAP = "\n\n\n"
# A terminal draws no trace.
PLAIN_MODEL = """
class Model:
    def __call__(self, messages, schemas=None):
        return self.reply(messages, list(schemas or ()))
"""


class Part(NamedTuple):
    title: str
    names: tuple[str, ...]  # what the exercise asks for; the rest of the file uses the first
    module: str  # where our own answer is
    our_name: str


class Recipe(NamedTuple):
    name: str
    usage: str
    parts: dict[str, Part]  # by exercise; each may use those before it
    program: Part
    start: Callable[..., str]  # the last line, given the names of the parts and of the program


class File(NamedTuple):
    definitions: str
    start: str
    python: str  # the oldest version that reads it
    names: dict[str, str]  # by exercise: what the file calls that part

    @property
    def text(self) -> str:
        return f'{self.definitions}{GAP}if __name__ == "__main__":\n    {self.start}\n'


def lay_out(
    recipe: Recipe, cells: dict[str, str], headings: dict[str, str], translate: Translate = _
) -> File:
    """`cells` go in whole. Our own answer fills the place of each exercise that they lack."""
    linker = Linker(_stand_ins())
    swaps: dict[Place, Place] = {}
    roots, mains = [], []
    for exercise, part in [*recipe.parts.items(), ("", recipe.program)]:
        places = _places(part, cells.get(exercise))
        places[0].unit.swaps.update(swaps)
        swaps[Place(linker.module(part.module), part.our_name)] = places[0]
        roots += places
        mains.append(places[0])
    for place in roots:
        linker.need(place)
    writer = Writer(linker, roots)

    def code(unit: Unit) -> str:
        return rewrite(writer.text(unit), translate) if unit.module else writer.text(unit)

    def tool(unit: Unit) -> str:
        # Of the code that no lesson shows, only the messages are translated.
        shown = unit.module.startswith("petit_agent.taught")
        return code(unit) if shown else rewrite(writer.text(unit), _)

    front = [place.unit for place in mains]
    toolbox = GAP.join(filter(None, (tool(it) for it in linker.in_order() if it not in front)))
    titles = [
        _("The course's toolbox: no need to read it"),
        *headings.values(),
        recipe.program.title,
    ]
    bodies = [with_older_f_strings(it) for it in (toolbox, *map(code, front))]
    python = max(map(python_needed, bodies[1:]))
    opening = f'"""{recipe.usage}\n\n{_requirement(python)}\n"""\n\n{writer.header()}'
    names = [*map(writer.name, mains)]
    text = _with_contents(opening, [" ".join(title.split()) for title in titles], bodies)
    return File(text, recipe.start(*names), python, dict(zip(recipe.parts, names, strict=False)))


def _places(part: Part, cell: str | None) -> list[Place]:
    if cell is None:
        return [Place(module_unit(part.module), part.our_name)]
    source = Source(cell)
    unit = Unit(Source(f"{FUTURE}\n{cell}") if has_early_annotation(source) else source)
    return [Place(unit, name) for name in part.names]


def _stand_ins() -> dict[str, Place]:
    def written(name: str, code: str) -> Place:
        return Place(Unit(Source(code), __name__), name)

    language = f'def get_language():\n    return "{get_language()}"\n'
    get_model = Place(module_unit(CONNECTION), "get_model")
    return {
        "petit_agent.base.current.get_model": get_model,
        f"{CONNECTION}.get_model": get_model,
        "petit_agent.base.model.Model": written("Model", PLAIN_MODEL),
        "petit_agent.language.get_language": written("get_language", language),
        "petit_agent.providers.browser.send": written("send_from_page", "send_from_page = None\n"),
    }


def _with_contents(opening: str, titles: list[str], bodies: list[str]) -> str:
    """The first lines say where each section starts. The toolbox, long and dull, is listed last."""
    guide = _("Go to a line (Ctrl+G in most editors), or search for {mark}.", mark=MARK)
    note = _("In your cells, the lines that only tried the code out are now comments.")
    rule, text, entries = f"# {'=' * 70}", opening, []
    above = len(titles) + 4
    for title, body in zip(titles, bodies, strict=True):
        text += f"{GAP}{rule}\n"
        line = above + text.count("\n") + 1
        entries.append(f"{line:>6}  {title}")
        text += f"{MARK} {title}\n{rule}{GAP}{body}"
    contents = [f" {guide}", *entries[1:], entries[0], f" {note}"]
    return "".join(f"#{line}\n" for line in contents) + "\n\n" + text


def _requirement(python: str) -> str:
    needs = _("It needs Python {python} or later, and no package.", python=python)
    maker = ".".join(platform.python_version_tuple()[:2])
    if maker == python:
        return needs
    newer = _("If your own code uses a newer function, take Python {maker}.", maker=maker)
    return f"{needs}\n{newer}"
