"""server.py: the learner's tools and MCP server of lesson 17, ours where there are none."""

from petit_agent.capstone.export import offer
from petit_agent.capstone.layout import Part, Recipe
from petit_agent.language import _

SERVER = "petit_agent.course.part4.mcp_server"
PROGRAM = "petit_agent.course.part4.mcp_program"


def download_server() -> None:
    """Offer server.py: as a button in a lesson page, as a file beside a notebook."""
    offer(server_recipe())


def server_recipe() -> Recipe:
    usage = _(
        "My MCP server, built with Petit Agent.\n\n"
        "Give an MCP host this command: python3 /full/path/to/server.py\n"
        "Started by hand, it waits silently for requests, one on each line."
    )
    parts = {
        "serve-tool": Part(_("The tools"), ("MY_TOOLS",), SERVER, "MY_TOOLS"),
        "write-server": Part(_("The replies"), ("my_answer",), SERVER, "answer"),
    }

    def start(tools: str, answer: str, serve: str) -> str:
        return f"{serve}({answer}, {tools})"

    return Recipe("server.py", usage, parts, Part("stdio", (), PROGRAM, "serve"), start)
