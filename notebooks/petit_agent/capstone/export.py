"""agent.py: the learner's passing code, ours where there is none, and what both need."""

from pathlib import Path
from types import ModuleType

from petit_agent import bridge
from petit_agent.base.workspace import ANSWERS
from petit_agent.capstone.bundle import Bundle, NotPortable, Unit, module_unit
from petit_agent.display.markup import show, tag
from petit_agent.language import _
from petit_agent.language.rewriter import Translate
from petit_agent.providers.table import PROVIDERS

DOWNLOAD_TYPE = "application/vnd.petit-agent.download+json"
REFERENCE = "petit_agent.capstone.reference"
# Exercise -> the name that it defines, then our module and name for the same thing.
PARTS = {
    "read-file": ("TOOLS", REFERENCE, "TOOLS"),
    "write-dispatcher": ("my_dispatch", "petit_agent.taught.dispatcher", "dispatch"),
    "write-loop": ("my_agent", REFERENCE, "my_agent"),
    "protect-tools": ("protect", REFERENCE, "protect"),
}


def load_agent() -> ModuleType:
    """Say which parts are yours, and give agent.py as a module."""
    source, credits = agent_source(passed_code())
    print(*credits, sep="\n")
    module = ModuleType("agent")
    exec(compile(source, "agent.py", "exec", dont_inherit=True), vars(module))
    return module


def download_agent() -> None:
    """Offer agent.py: as a download in a lesson page, as a file beside a notebook."""
    offer("agent.py", *agent_source(passed_code()))


def offer(name: str, source: str, credits: list[str]) -> None:
    print(*credits, sep="\n")
    if bridge.in_page():
        show(name, tag("span"), {DOWNLOAD_TYPE: {"name": name, "text": source}})
        return
    file, number = Path(name), 1
    while file.exists() and file.read_text(encoding="utf-8") != source:
        number += 1
        file = Path(name.replace(".", f"-{number}."))
    file.write_text(source, encoding="utf-8")
    print(_("Saved as {name}.", name=file))


def passed_code() -> dict[str, str]:
    if not bridge.in_page():
        return {file.stem: file.read_text(encoding="utf-8") for file in ANSWERS.glob("*.py")}
    try:
        return dict(bridge.call("passed-code"))
    except bridge.BridgeUnavailable as error:
        print(_("Your own answers are out of reach. {reason}", reason=error))
        return {}


def agent_source(passed: dict[str, str], translate: Translate = _) -> tuple[str, list[str]]:
    """The file, and a line for each part that says who wrote it."""
    titles = [
        _("The tools (lesson 5)"),
        _("The dispatcher (lesson 3, optional exercise)"),
        _("The loop (lesson 4, optional exercise)"),
        _("The approval (lesson 15)"),
    ]
    chosen = [chosen_part(PARTS[exercise], passed.get(exercise)) for exercise in PARTS]
    headings = {
        unit: _("{title}: {author}", title=title, author=author)
        for title, (unit, _name, author) in zip(titles, chosen, strict=True)
    }
    tools, dispatcher, loop, approval = ((unit, name) for unit, name, _author in chosen)
    loop[0].links["dispatch"] = dispatcher
    program = module_unit("petit_agent.capstone.program")
    program.links = {"TOOLS": tools, "my_agent": loop, "protect": approval}

    bundle = Bundle()
    for unit, name in tools, dispatcher, loop, approval:
        bundle.need(unit, name)
    main = bundle.need(program, "main")
    helpers = [unit for unit in bundle.units if unit not in (*headings, program)]
    sections = [
        (_("Helpers from the course"), helpers),
        *((heading, [unit]) for unit, heading in headings.items()),
        (_("The model, the service and the command line"), [program]),
    ]
    body = [section(heading, units, translate) for heading, units in sections]
    start = f'if __name__ == "__main__":\n    {main}(sys.argv[1:])\n'
    opening = f'"""{_usage()}\n"""\n\n{bundle.import_lines()}'
    return "\n\n\n".join([opening, *body, start]), list(headings.values())


def section(heading: str, units: list[Unit], translate: Translate) -> str:
    rule = f"# {'=' * 70}"
    return "\n\n\n".join([f"{rule}\n# {heading}\n{rule}", *(it.text(translate) for it in units)])


def chosen_part(part: tuple[str, str, str], code: str | None) -> tuple[Unit, str, str]:
    name, module, our_name = part
    author = _("the course's code, for now")
    if code is not None:
        try:
            Bundle().need(Unit(code), name)
            return Unit(code), name, _("your code")
        except (NotPortable, SyntaxError) as cause:
            author = _(
                "the course's code, as yours needs {cause}. Only the standard library and "
                "`from ... import name` on the course's functions can be exported",
                cause=cause,
            )
    return module_unit(module), our_name, author


def _usage() -> str:
    addresses = "\n".join(
        f"      {known.base_url}  ({known.name})" for known in PROVIDERS.values() if known.base_url
    )
    return _(
        "My agent, built with Petit Agent. It needs Python 3.11 and nothing else.\n\n"
        "Set these environment variables:\n"
        "  PETIT_AGENT_BASE_URL: a server that speaks Chat Completions, such as\n"
        "{addresses}\n"
        "  PETIT_AGENT_MODEL: the name of a model there that can call tools\n"
        "  PETIT_AGENT_API_KEY: your key, if the server wants one\n\n"
        "Then run:\n"
        '  python agent.py "What time is it?"\n'
        "  python agent.py --serve [port]\n\n"
        "read_file reads the folder named workspace, in the folder where you run it.",
        addresses=addresses,
    )
