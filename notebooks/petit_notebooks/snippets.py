"""Assemble a cell's code: real source from the package, and variants written as patches."""

import ast
import inspect
import pkgutil
import re

from petit_notebooks import SourceError

_INCLUDE = re.compile(r"^# include: ([\w.]+)(?: as (\w+))?( untyped)?$", re.MULTILINE)
_HUNK = re.compile(r"((?:^-.*\n)+)((?:^\+.*\n)*)", re.MULTILINE)


def expand_includes(code: str) -> str:
    return _INCLUDE.sub(lambda found: _source_of(found[1], found[2], bool(found[3])), code)


def _source_of(name: str, alias: str | None, untyped: bool) -> str:
    try:
        source = inspect.getsource(pkgutil.resolve_name(f"petit_agent.{name}")).rstrip()
    except (AttributeError, ImportError, TypeError, ValueError):
        raise SourceError(f"petit_agent has no function or class `{name}` to include.") from None
    if untyped:
        function = ast.parse(source).body[0]
        assert isinstance(function, ast.FunctionDef)
        for argument in [*function.args.args, *function.args.kwonlyargs]:
            argument.annotation = None
        first = [*getattr(function.body[0], "decorator_list", []), function.body[0]][0]
        body = source.split("\n")[first.lineno - 1 :]
        source = "\n".join([f"def {function.name}({ast.unparse(function.args)}):", *body])
    return re.sub(r"^(def|class) \w+", rf"\1 {alias}", source, count=1) if alias else source


def variant_of(solution: str, variant: str) -> str:
    """Whole code stands as it is. Code that starts with "- " is a patch to the solution."""
    if not variant.startswith("- "):
        return expand_includes(variant)
    if stray := re.search(r"^[^-+\n].*", variant, re.MULTILINE):
        raise SourceError(f"Each line of a patch starts with - or +, unlike: {stray[0]}")
    code = solution + "\n"
    for removed, added in _HUNK.findall(variant + "\n"):
        beginnings = [line[1:].strip() for line in removed.splitlines()]
        pattern = "".join(
            r"(?:.*\n)*?" if start == "..." else rf"^ *{re.escape(start)}.*\n"
            for start in beginnings
        )
        found = list(re.finditer(pattern, code, re.MULTILINE))
        if len(found) != 1:
            raise SourceError(f"These lines match the solution {len(found)} times:\n{removed}")
        replacement = "".join(f"{line[2:]}\n" for line in added.splitlines())
        code = code[: found[0].start()] + replacement + code[found[0].end() :]
    return code.rstrip("\n")
