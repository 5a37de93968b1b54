"""All that the page's scripts ask of Python. lite/src/page/call.ts lists the same functions.

Each answers by displaying data. What most visits never use is imported late.
"""

import json
import sys
from ast import PyCF_ALLOW_TOP_LEVEL_AWAIT
from collections.abc import Callable
from pathlib import Path

from petit_agent.course.checks import check
from petit_agent.course.notebook import join_notebook
from petit_agent.course.rehearsal import rehearse
from petit_agent.display.markup import Html, show
from petit_agent.models.choice import choose_model

SAMPLES_TYPE = "application/vnd.petit-agent.samples+json"

_definitions: dict[str, object] = {}


def call(request: str) -> None:
    """Run a JSON list: the name of a function below, then its arguments."""
    name, *arguments = json.loads(request)
    FUNCTIONS[name](*arguments)


def list_samples() -> None:
    workspace = Path("workspace")
    # Latin-1 carries any bytes through JSON.
    samples = {
        path.relative_to(workspace).as_posix(): path.read_bytes().decode("latin-1")
        for path in workspace.rglob("*")
        if path.is_file()
    }
    show("", Html(), {SAMPLES_TYPE: samples})


def note_definitions(*setup_cells: str) -> None:
    """Before an exercise runs: note the value of each name that these cells mention."""
    shell = sys.modules["IPython"].get_ipython()
    for source in setup_cells:
        code = compile(shell.transform_cell(source), "", "exec", PyCF_ALLOW_TOP_LEVEL_AWAIT)
        names = shell.user_ns.keys() & code.co_names
        _definitions.update({name: shell.user_ns[name] for name in names})


def restore_definitions() -> None:
    sys.modules["IPython"].get_ipython().user_ns.update(_definitions)
    _definitions.clear()


def offer_file(name: str) -> None:
    """A download button was pressed: make its file from the latest answers."""
    if name == "server.py":
        from petit_agent.capstone.part4 import download_server

        download_server()
    else:
        from petit_agent.capstone import download_agent

        download_agent()


def try_provider(provider: str, model: str, base_url: str, api_key: str) -> None:
    from petit_agent.course.trial import show_trial

    show_trial(provider, model, base_url, api_key)


def load_course(language: str, search_json: str) -> None:
    from petit_agent.course.ask import page

    page.load(language, search_json)


def ask_course(question: str) -> None:
    from petit_agent.course.ask import page

    page.ask(question)


def chat(source: str, message: str, history_json: str) -> None:
    from petit_agent.course.playground.chat import show_reply

    show_reply(source, message, json.loads(history_json))


def regrade(exercise: str, source: str, languages: list[str], solutions: list[str]) -> None:
    from petit_agent.course.regrade import GRADE_TYPE, regrade

    show("", Html(), {GRADE_TYPE: regrade(exercise, source, languages, solutions)})


def own_agent(passed_json: str) -> None:
    from petit_agent.capstone.first_cell import show_first_cell

    show_first_cell(json.loads(passed_json))


FUNCTIONS: dict[str, Callable] = {
    "ask_course": ask_course,
    "chat": chat,
    "check": check,
    "choose_model": choose_model,
    "join_notebook": join_notebook,
    "list_samples": list_samples,
    "load_course": load_course,
    "note_definitions": note_definitions,
    "offer_file": offer_file,
    "regrade": regrade,
    "own_agent": own_agent,
    "rehearse": rehearse,
    "restore_definitions": restore_definitions,
    "try_provider": try_provider,
}
