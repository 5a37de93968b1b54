"""Tracebacks that show only the learner's lines, and a sentence of help for usual mistakes."""

import builtins
import difflib
import json
import re
import traceback
from types import FrameType

from petit_agent.language import _

BLANK = re.compile(r"_{4,}")


def learner_frames(error: BaseException, namespace: dict) -> list[tuple[FrameType, int]]:
    frames = traceback.walk_tb(error.__traceback__)
    return [(frame, line) for frame, line in frames if frame.f_globals is namespace]


def short_traceback(error: BaseException, namespace: dict) -> list[str]:
    frames = learner_frames(error, namespace)
    stack = traceback.StackSummary.extract(iter(frames))
    running = stack[0].filename if stack else None
    for frame in stack:
        frame.filename = _("this cell") if frame.filename == running else _("another cell")
    if isinstance(error, SyntaxError) and not frames:
        error.filename = _("this cell")
    lines = ["Traceback (most recent call last):", *stack.format()] if stack else []
    lines += traceback.format_exception_only(error)
    return [line.rstrip("\n") for line in lines]


def explain(error: BaseException) -> str | None:
    text = str(error)
    if isinstance(error, SyntaxError):
        return _explain_syntax(error)
    if isinstance(error, UnboundLocalError):
        return _(
            "A function that assigns to a variable has its own, and this one is read before it "
            "has a value. To change the enclosing function's variable, declare it `nonlocal`."
        )
    if isinstance(error, NameError):
        return _explain_name(error)
    if isinstance(error, TypeError | AttributeError) and "NoneType" in text:
        return _("A value here is `None`, which is what a function gives when `return` is missing.")
    if isinstance(error, AttributeError) and error.name:
        return _suggest(error.name, dir(error.obj))
    if isinstance(error, KeyError):
        return _("The dictionary has no key `{key}`: print it to see its keys.", key=text)
    if isinstance(error, json.JSONDecodeError):
        return _("This text is not valid JSON: print it and look for what is missing.")
    if isinstance(error, TypeError) and "indices must be integers" in text:
        return _("This is a text or a list, not a dictionary: JSON text needs `json.loads` first.")
    if isinstance(error, TypeError) and re.search("concatenate str|'(int|float)' and 'str'", text):
        return _("Text and numbers do not mix: convert one with `str()`, `int()` or `float()`.")
    if isinstance(error, TypeError) and "must derive from BaseException" in text:
        return _('`raise` takes an error, not a text: write `raise ValueError("why")`.')
    if isinstance(error, RecursionError):
        return _("A function keeps calling itself: it needs a case where it stops.")
    return None


def blank_help() -> str:
    return _("There is still a blank to fill: replace `____` with your code.")


def _explain_syntax(error: SyntaxError) -> str | None:
    if isinstance(error, IndentationError):
        return _(
            "Check the spaces at the start of this line: the lines of a block line up, "
            "four spaces further in than the line that ends with a colon."
        )
    if "invalid character" in error.msg:
        return _("Python cannot read a character on this line, often a curly quote: retype it.")
    if "expected ':'" in error.msg:
        return _("This line must end with a colon.")
    if "unterminated" in error.msg:
        return _("A quote is left open: put text that contains an apostrophe in double quotes.")
    if re.search("never closed|unmatched|does not match", error.msg):
        return _("Count the brackets: each one that opens needs one that closes.")
    return _("Python cannot read this line: look for a missing comma, quote or bracket near it.")


def _explain_name(error: NameError) -> str:
    name = error.name or ""
    if BLANK.fullmatch(name):
        return blank_help()
    if name.startswith("__") or name.endswith("__"):
        return _("Part of a blank is left: delete the underscores of `{name}`.", name=name)
    known = dir(builtins)
    for frame, _line in list(traceback.walk_tb(error.__traceback__))[-1:]:
        known += [*frame.f_locals, *frame.f_globals]
    return _suggest(name, known) or _(
        "Python does not know `{name}`: define or import it first, or put quotes around it if it "
        "is text.",
        name=name,
    )


def _suggest(name: str, known: list[str]) -> str | None:
    public = [other for other in known if not other.startswith("_") and other != name]
    for close in difflib.get_close_matches(name, public, n=1, cutoff=0.75):
        return _("`{name}` looks misspelt: did you mean `{close}`?", name=name, close=close)
    return None
