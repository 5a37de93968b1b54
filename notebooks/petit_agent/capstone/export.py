"""Make a file from the learner's passing code, check it, and hand it over."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from petit_agent import bridge
from petit_agent.base.workspace import ANSWERS
from petit_agent.capstone.bundle import NotPortable
from petit_agent.capstone.bundle.versions import OLDEST
from petit_agent.capstone.demonstrations import without_demonstrations
from petit_agent.capstone.layout import File, Recipe, lay_out
from petit_agent.course.checks import grade
from petit_agent.display.markup import show, tag
from petit_agent.language import _

DOWNLOAD_TYPE = "application/vnd.petit-agent.download+json"


class Export(NamedTuple):
    file: File
    credits: dict[str, str]  # by exercise: a line that says who wrote that part
    own: Collection[str]  # the exercises whose part is the learner's


def offer(recipe: Recipe) -> None:
    """As a button in a lesson page, which calls this again when pressed. Elsewhere, as a file."""
    file, credits, _own = export(recipe, *saved_answers())
    lines = [*credits.values()]
    if file.python != f"3.{OLDEST}":
        lines.append(_("Your code's syntax needs Python {python} or later.", python=file.python))
    note = "\n".join(lines)
    if bridge.in_page() and not bridge.in_jupyterlite():
        offered = {"name": recipe.name, "text": file.text, "note": note}
        show(note, tag("span"), {DOWNLOAD_TYPE: offered})
        return
    path, number = Path(recipe.name), 1
    while path.exists() and path.read_bytes() != file.text.encode():
        number += 1
        path = Path(recipe.name.replace(".", f"-{number}."))
    path.write_bytes(file.text.encode())
    print(note, _("Saved as {name}.", name=path), sep="\n")


def saved_answers() -> tuple[dict[str, str], list[str]]:
    """The code that passed, and the exercises whose cell has changed since."""
    if not bridge.in_page():
        return {file.stem: file.read_text(encoding="utf-8") for file in ANSWERS.glob("*.py")}, []
    try:
        return dict(bridge.call("passed-code")), list(bridge.call("changed-since-pass"))
    except bridge.BridgeUnavailable as error:
        print(_("Your own answers are out of reach. {reason}", reason=error))
        return {}, []


def export(recipe: Recipe, passed: dict[str, str], changed: Collection[str] = ()) -> Export:
    """An answer goes in if it still passes its check inside the file. Otherwise ours does."""
    cells: dict[str, str] = {}
    reasons: dict[str, str] = {}
    for exercise, part in recipe.parts.items():
        try:
            if exercise in passed:
                cells[exercise] = without_demonstrations(passed[exercise], part.names)
        except NotPortable as reason:
            reasons[exercise] = str(reason)

    def checked(cells: dict[str, str]) -> Export:
        credits = {
            key: _credit(part.title, key in cells, key in changed, reasons.get(key))
            for key, part in recipe.parts.items()
        }
        file = lay_out(recipe, cells, credits)
        for exercise in cells:
            _check(exercise, file)
        return Export(file, credits, set(cells))

    try:
        return checked(cells)
    except NotPortable:
        sound: dict[str, str] = {}
    # Add them one by one, to learn which is at fault.
    for exercise, cell in cells.items():
        try:
            checked(sound | {exercise: cell})
            sound[exercise] = cell
        except NotPortable as reason:
            reasons[exercise] = str(reason)
    return checked(sound)


def _check(exercise: str, file: File) -> None:
    """The file takes the place of the cell, in the check's own namespace and workspace."""
    if mistake := grade(exercise, f"exec({file.definitions!r})").mistake:
        raise NotPortable(
            _("Inside the file, it does not pass its check. {advice}", advice=mistake.advice)
        )


def _credit(title: str, own: bool, changed: bool, reason: str | None) -> str:
    if reason:
        author = _("the course's code, in place of yours. {reason}", reason=reason)
    elif not own:
        author = _("the course's code, for now")
    elif changed:
        author = _("your code as it last passed. The cell has changed since: check it again")
    else:
        author = _("your code") if bridge.in_page() else _("your code, as it last passed")
    return _("{title}: {author}", title=title, author=author)
