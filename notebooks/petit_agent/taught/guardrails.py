"""Rules that stand between a model's order and the tool that would carry it out."""

import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from petit_agent.base.schemas.plain import plain, texts_in
from petit_agent.language import _
from petit_agent.taught.dispatcher import dispatch
from petit_agent.taught.schemas import parse_arguments
from petit_agent.taught.tools import read_file


def guarded(rules: list) -> Callable:
    """Make a dispatcher that runs a call only if no rule raises an error."""
    rules = list(rules)

    def guarded_dispatch(call: dict, tools: dict) -> dict:
        name, text = call["function"]["name"], call["function"]["arguments"]
        try:
            for rule in rules:
                for watched in getattr(rule, "names", []):
                    if watched not in tools:
                        raise LookupError(_("a rule names an unknown tool: {name}.", name=watched))
                if name in tools:
                    arguments = parse_arguments(text, tools[name], defaults=True)
                    if rule(name, arguments) not in (None, True):
                        raise PermissionError(_("a rule did not allow this call."))
        except Exception as error:
            reason = _("Error: {error} ({kind})", error=error, kind=type(error).__name__)
            return {"role": "tool", "tool_call_id": call["id"], "content": reason, "is_error": True}
        return dispatch(call, tools)

    return guarded_dispatch


def check_text(name: str, arguments: dict) -> None:
    """Refuse a text argument that is empty or too long."""
    for key, value in arguments.items():
        for text in texts_in(value):
            if not text.strip():
                raise ValueError(_("{key} is empty.", key=key))
            if len(text) > 500:
                raise ValueError(_("{key} exceeds 500 characters.", key=key))


def limit_repeats(limit: int) -> Callable:
    """Make a rule that counts identical calls. Make a new one for each run."""
    seen: Counter = Counter()

    def rule(name: str, arguments: dict) -> None:
        order = name + json.dumps(plain(arguments), sort_keys=True)
        seen[order] += 1
        if seen[order] > limit:
            raise RuntimeError(_("you already made this call. Try another way."))

    return rule


def ask_person(name: str, arguments: dict) -> bool:
    """Show the exact call, and wait for a yes."""
    print(name, plain(arguments))
    try:
        answer = input(_("Allow this? (yes/no) "))
    except Exception:
        raise PermissionError(_("nobody is there to approve this call.")) from None
    return answer.strip().lower() in ("yes", "y", "oui", "o")


def require_approval(names: list, approve: Callable = ask_person) -> Callable:
    """Make a rule that holds these tools until approve returns True."""
    names = [names] if isinstance(names, str) else list(names)

    def rule(name: str, arguments: dict) -> None:
        if name in names and approve(name, arguments) is not True:
            raise PermissionError(_("the user did not say yes."))

    rule.names = names  # guarded looks for a misspelt one
    return rule


def delete_file(path: str) -> str:
    """Delete a file from the drafts folder.

    path: the name of the file
    """
    folder = Path("workspace/drafts").resolve()
    file = (folder / path).resolve()
    if not file.is_relative_to(folder):
        raise PermissionError(_("{path} leads outside the folder.", path=path))
    if (folder / path).is_symlink():
        raise PermissionError(_("{path} is a link to another file.", path=path))
    if not file.is_file():
        raise FileNotFoundError(_("there is no file named {path}.", path=path))
    file.unlink()
    return _("Deleted: {path}", path=path)


def reader_of(folder: str) -> Callable:
    """Make a read_file that sees one folder of the workspace, and nothing else."""
    allowed = Path("workspace", folder).resolve()

    def read_inside(path: str) -> str:
        """Read a text file and return its contents."""
        file = Path("workspace", path.removeprefix("workspace/")).resolve()
        if not file.is_relative_to(allowed):
            raise PermissionError(_("only paths in {folder}/ can be read.", folder=folder))
        return read_file(path)

    return read_inside
