"""Tracebacks that show only the learner's lines, and a sentence of help for usual mistakes."""

import builtins
import difflib
import dis
import inspect
import json
import re
import traceback
from types import FrameType

from petit_agent.language import _

BLANK = re.compile(r"_{4,}")
NOT_AN_ERROR = "must derive from BaseException"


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


def raised_on_purpose(error: BaseException) -> bool:
    """Does the error come from a `raise` or an `assert`, rather than from an operation?"""
    failed = _instructions_from_failure(error)
    return bool(failed) and failed[0].opname == "RAISE_VARARGS" and NOT_AN_ERROR not in str(error)


def explain(error: BaseException) -> str | None:
    """Only what the error itself shows is stated. A likely cause is offered as a question."""
    text = str(error)
    if isinstance(error, SyntaxError):
        return _explain_syntax(error)
    if isinstance(error, ModuleNotFoundError) and error.name:
        return _(
            "There is no module `{name}` here. If that is how it is spelt, try `%pip install` and "
            "its package's name. Some packages, like pandas, need Python on your own computer.",
            name=error.name,
        )
    if isinstance(error, RuntimeError) and re.search("stack switching|running event loop", text):
        return _("A cell cannot wait this way here: write `await f()` for `asyncio.run(f())`.")
    if isinstance(error, json.JSONDecodeError):
        return _("This text is not valid JSON: print it and look for what is missing.")
    if raised_on_purpose(error):
        return None
    if isinstance(error, UnboundLocalError):
        return _explain_unbound(error)
    if isinstance(error, NameError):
        return _explain_name(error)
    if isinstance(error, TypeError | AttributeError) and "NoneType" in text:
        return _(
            "A value here is `None`. Where does it come from? A function gives `None` when "
            "`return` is missing, and so does `.get()` when the key is."
        )
    if isinstance(error, AttributeError) and error.name:
        if isinstance(error.obj, dict) and error.name in error.obj:
            return _('This is a dictionary: write `["{name}"]`, not `.{name}`.', name=error.name)
        return _suggest(error.name, dir(error.obj))
    if isinstance(error, KeyError):
        return _("The key `{key}` is not there: print what you are looking in.", key=text)
    if isinstance(error, TypeError):
        return _explain_type(text)
    if isinstance(error, RecursionError):
        return _("Calls are nested too deeply: does a function keep calling itself?")
    return None


def blank_help() -> str:
    return _("There is still a blank to fill: replace `____` with your code.")


def no_terminal_help() -> str:
    return _(
        "A line that starts with `!` is for a terminal, and there is none here. To install a "
        "package, run `%pip install` and its name, in a cell that is not an exercise."
    )


def _explain_type(text: str) -> str | None:
    if re.search("string indices .* not 'str'", text):
        return _("This is a text, not a dictionary. If it is JSON, it needs `json.loads` first.")
    if re.search("list indices .* not str", text):
        return _("This is a list, not a dictionary: take an item first, such as `[0]`.")
    if re.search(r"str \(not .(int|float)|'(int|float)' and 'str'|'str' and '(int|float)'", text):
        return _("Text and numbers do not mix: convert one with `str()`, `int()` or `float()`.")
    if NOT_AN_ERROR in text:
        return _('`raise` takes an error, not a text: write `raise ValueError("why")`.')
    return None


def _explain_syntax(error: SyntaxError) -> str:
    line = (error.text or "").strip()
    if found := re.search(r"invalid .*character.*U\+(\w+)", error.msg):
        return _explain_character(chr(int(found[1], 16)))
    if isinstance(error, IndentationError):
        return _(
            "Check the spaces at the start of this line: the lines of a block line up, "
            "four spaces further in than the line that ends with a colon."
        )
    if line.startswith("!"):
        return no_terminal_help()
    if line.startswith("%") or "'await' outside function" in error.msg:
        return _(
            "Only a notebook understands this line: move it to a cell that is not an exercise."
        )
    if "expected ':'" in error.msg and ":" not in line:
        return _("This line must end with a colon.")
    if "unterminated" in error.msg:
        return _("A quote is left open. Text that contains an apostrophe goes in double quotes.")
    if re.search("never closed|unmatched|does not match", error.msg):
        return _("Count the brackets: each one that opens needs one that closes.")
    if "meant '=='" in error.msg:
        return _("`=` gives a variable its value. Did you mean to compare, with `==`?")
    if "forgot a comma" in error.msg:
        return _("Two values follow each other here: is a comma missing?")
    return _("Python cannot read this line: compare it with the lesson's examples.")


def _explain_character(character: str) -> str:
    if character in "\u00a0\u202f":
        return _(
            "This line has a no-break space, which often comes with pasted text. It looks like a "
            "space, but Python refuses it: delete this line's spaces and type them again."
        )
    if character in "“”‘’«»":
        return _("`{sign}` is a curly quote: Python only reads straight ones.", sign=character)
    if character.isprintable():
        return _("Python cannot read the character `{sign}`: replace it.", sign=character)
    code = f"U+{ord(character):04X}"
    return _("This line has an invisible character, {code}: type the line again.", code=code)


def _explain_unbound(error: UnboundLocalError) -> str:
    name = str(error).split("'")[1]
    *_outer, (frame, _line) = traceback.walk_tb(error.__traceback__)
    after = _instructions_from_failure(error)[1]
    advice = _("`{name}` is read here before this function has given it a value.", name=name)
    if after.opname == "BINARY_SUBSCR" or after.argrepr == "[]":
        return advice + " " + _('If you mean the key, put quotes around it: `"{name}"`.', name=name)
    if frame.f_code.co_flags & inspect.CO_NESTED:
        keyword = "nonlocal"
    elif name in frame.f_globals:
        keyword = "global"
    else:
        return advice
    outer = _(
        "Assigning to it makes a new variable: if you mean one from outside, "
        "declare it `{keyword}`.",
        keyword=keyword,
    )
    return f"{advice} {outer}"


def _explain_name(error: NameError) -> str:
    name = error.name or ""
    if BLANK.fullmatch(name):
        return blank_help()
    if name.startswith("__") or name.endswith("__"):
        return _("Part of a blank is left: delete the underscores of `{name}`.", name=name)
    known = dir(builtins)
    for frame, _line in list(traceback.walk_tb(error.__traceback__))[-1:]:
        known += [*frame.f_locals, *frame.f_globals]
    advice = _(
        "Python does not know `{name}` yet: create it first with `{name} = …`, import it, or put "
        "quotes around it if it is text.",
        name=name,
    )
    return " ".join(filter(None, [advice, _suggest(name, known)]))


def _suggest(name: str, known: list[str]) -> str | None:
    """A slip of the finger adds or drops one letter at most: `file` is not `filter`."""
    near = [other for other in known if abs(len(other) - len(name)) <= 1]
    public = [other for other in near if not other.startswith("_") and other != name]
    for close in difflib.get_close_matches(name, public, n=1, cutoff=0.75):
        return _("Did you mean `{close}`?", close=close)
    return None


def _instructions_from_failure(error: BaseException) -> list[dis.Instruction]:
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None:
        return []
    instructions = dis.get_instructions(last.tb_frame.f_code)
    return [each for each in instructions if each.offset >= last.tb_lasti]
