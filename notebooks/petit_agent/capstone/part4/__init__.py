"""server.py: the learner's tools and MCP server of lesson 17, ours where there are none."""

from petit_agent.capstone.bundle import Bundle, module_unit
from petit_agent.capstone.export import chosen_part, offer, passed_code, section
from petit_agent.language import _
from petit_agent.language.rewriter import Translate

SERVER = "petit_agent.course.part4.mcp_server"
PROGRAM = "petit_agent.course.part4.mcp_program"
# Exercise -> the name that it defines, then our module and name for the same thing.
PARTS = {
    "serve-tool": ("MY_TOOLS", SERVER, "MY_TOOLS"),
    "write-server": ("my_answer", SERVER, "answer"),
}


def download_server() -> None:
    """Offer server.py: as a download in a lesson page, as a file beside a notebook."""
    offer("server.py", *server_source(passed_code()))


def server_source(passed: dict[str, str], translate: Translate = _) -> tuple[str, list[str]]:
    """The file, and a line for each part that says who wrote it."""
    bundle, program = Bundle(), module_unit(PROGRAM)
    headings, names = {}, []
    for title, exercise in zip([_("The tools"), _("The replies")], PARTS, strict=True):
        unit, name, author = chosen_part(PARTS[exercise], passed.get(exercise))
        headings[unit] = _("{title}: {author}", title=title, author=author)
        names.append(bundle.need(unit, name))
    start = f"{bundle.need(program, 'serve')}({names[1]}, {names[0]})"
    helpers = [unit for unit in bundle.units if unit not in (*headings, program)]
    usage = _(
        "My MCP server, built with Petit Agent. It needs Python 3.11 and nothing else.\n\n"
        "Give an MCP host this command: python3 /full/path/to/server.py\n"
        "Started by hand, it waits silently for requests, one on each line."
    )
    pieces = [
        f'"""{usage}\n"""\n\n{bundle.import_lines()}',
        section(_("Helpers from the course"), helpers, translate),
        *(section(heading, [unit], translate) for unit, heading in headings.items()),
        section("stdio", [program], translate),
        f'if __name__ == "__main__":\n    {start}\n',
    ]
    return "\n\n\n".join(pieces), list(headings.values())
