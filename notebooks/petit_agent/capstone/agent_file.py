"""agent.py: the learner's tools, dispatcher, loop and approval, ours where there are none."""

import ast
import sys
from types import ModuleType

from petit_agent.capstone.export import export, offer, saved_answers
from petit_agent.capstone.layout import Part, Recipe
from petit_agent.capstone.score import lent
from petit_agent.language import _
from petit_agent.providers.table import PROVIDERS

REFERENCE = "petit_agent.capstone.reference"
DISPATCHER = "petit_agent.taught.dispatcher"
PROGRAM = "petit_agent.capstone.program"


def download_agent() -> None:
    """Offer agent.py: as a button in a lesson page, as a file beside a notebook."""
    offer(agent_recipe())


def load_agent() -> ModuleType:
    """Say which parts are yours, and give agent.py as a module."""
    recipe = agent_recipe()
    file, credits, own = export(recipe, *saved_answers())
    print(*credits.values(), sep="\n")
    ours = {file.names[key]: part.title for key, part in recipe.parts.items() if key not in own}
    # Dataclasses and type hints look for a class's module by its name.
    module = sys.modules["exported_agent"] = ModuleType("exported_agent")
    namespace = vars(module)
    namespace["__lent__"] = lent
    tree = ast.parse(file.definitions)
    # Marked where they are defined, so that no alias escapes the gauntlet's notice.
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name in ours:
            mark = ast.parse(f"__lent__({ours[node.name]!r})", mode="eval").body
            node.decorator_list.append(mark)
    exec(compile(tree, recipe.name, "exec", dont_inherit=True), namespace)
    return module


def agent_recipe() -> Recipe:
    parts = {
        "read-file": Part(_("The tools (lesson 5)"), ("TOOLS", "read_file"), REFERENCE, "TOOLS"),
        "write-dispatcher": Part(
            _("The dispatcher (lesson 3, optional exercise)"),
            ("my_dispatch",),
            DISPATCHER,
            "dispatch",
        ),
        "write-loop": Part(
            _("The loop (lesson 4, optional exercise)"), ("my_agent",), REFERENCE, "my_agent"
        ),
        "protect-tools": Part(_("The approval (lesson 15)"), ("protect",), REFERENCE, "protect"),
    }
    program = Part(_("The system prompt, the conversation and the service"), (), PROGRAM, "main")
    return Recipe("agent.py", _usage(), parts, program, lambda *names: f"{names[-1]}()")


def _usage() -> str:
    addresses = "\n".join(
        f"      {known.base_url}  ({known.name})" for known in PROVIDERS.values() if known.base_url
    )
    return _(
        "My agent, built with Petit Agent.\n\n"
        "Set these environment variables:\n"
        "  PETIT_AGENT_BASE_URL: one of these, or any server that speaks Chat Completions\n"
        "{addresses}\n"
        "  PETIT_AGENT_MODEL: the name of a model there that can call tools\n"
        "  PETIT_AGENT_API_KEY: your key, if the server wants one\n\n"
        "Then run:\n"
        "  python agent.py                      for a conversation\n"
        '  python agent.py "What time is it?"   for one answer\n'
        "  python agent.py --serve [port]       for a service\n\n"
        "Put the files to read in a folder named workspace, in the folder where you run it.",
        addresses=addresses,
    )
