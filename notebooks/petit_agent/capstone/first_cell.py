"""The playground's first cell, made of the exercises that the learner has passed."""

from petit_agent.capstone.agent_file import agent_recipe
from petit_agent.capstone.bundle import NotPortable
from petit_agent.capstone.demonstrations import without_demonstrations
from petit_agent.display.markup import Html, show
from petit_agent.language import _

MEDIA_TYPE = "application/vnd.petit-agent.first-cell+json"
# The tools come last, so that another cell's TOOLS cannot replace them.
ORDER = ("protect-tools", "write-dispatcher", "write-loop", "read-file")

OUR_IMPORTS = "from petit_agent import calculate, get_time, read_file"
OUR_TOOLS = 'TOOLS = {"get_time": get_time, "calculate": calculate, "read_file": read_file}'
AROUND_OUR_LOOP = """\
def agent(message, history):
    return run_agent(message, get_model(), {tools}, {dispatch}history=history)"""
AROUND_THEIR_LOOP = """\
def agent(message, history):
    def model(messages, schemas=None):
        return get_model()([*history, *messages], schemas)

    return my_agent(message, model, {tools})"""


def show_first_cell(passed: dict[str, str]) -> None:
    code, note = first_cell(passed)
    show("", Html(), {MEDIA_TYPE: {"code": code, "note": note}})


def first_cell(passed: dict[str, str]) -> tuple[str, str]:
    """The code, empty if no exercise gives any, and what to tell the learner of it."""
    parts = agent_recipe().parts
    own, notes = {}, []
    for exercise in (key for key in ORDER if key in passed):
        try:
            own[exercise] = without_demonstrations(passed[exercise], parts[exercise].names)
        except NotPortable as reason:
            title = parts[exercise].title
            notes.append(_("Left out: {title}. {reason}", title=title, reason=reason))
    if not own:
        advice = _(
            "First pass one of these exercises: {titles}. "
            "If you imported your work, allow its code in My progress.",
            titles=" · ".join(part.title for part in parts.values()),
        )
        return "", " ".join(notes) or advice

    sections = [f"# {parts[exercise].title}\n{code.strip()}" for exercise, code in own.items()]
    used = " · ".join(part.title for exercise, part in parts.items() if exercise in own)
    note = _("The first cell now holds your code: {titles}.", titles=used)
    return "\n\n\n".join([*sections, _joining(set(own))]), " ".join([note, *notes])


def _joining(own: set[str]) -> str:
    has_loop, has_dispatcher = "write-loop" in own, "write-dispatcher" in own
    imports = "from petit_agent import get_model" + ("" if has_loop else ", run_agent")
    lines = [f"# {_('From the course: what joins your code to the chat')}", imports]
    if "read-file" not in own:
        lines += [OUR_IMPORTS, "", OUR_TOOLS]
    if has_loop and has_dispatcher:
        lines += ["", "dispatch = my_dispatch"]
    agent = (AROUND_THEIR_LOOP if has_loop else AROUND_OUR_LOOP).format(
        tools="protect(TOOLS)" if "protect-tools" in own else "TOOLS",
        dispatch="dispatch=my_dispatch, " if has_dispatcher else "",
    )
    return "\n".join([*lines, "", "", agent])
