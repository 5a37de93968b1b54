"""The page runs a recent Python. The reader's computer may have an older one."""

import ast
import io
import sys
import tokenize
from collections.abc import Iterator

from petit_agent.capstone.bundle.scopes import global_uses
from petit_agent.capstone.bundle.source import Source

OLDEST = 11


def python_needed(code: str) -> str:
    """The oldest Python whose grammar accepts code that went through `with_older_f_strings`."""
    for minor in range(OLDEST, sys.version_info.minor):
        try:
            ast.parse(code, feature_version=(3, minor))
        except SyntaxError:
            continue
        return f"3.{minor}"
    return f"3.{sys.version_info.minor}"


def has_early_annotation(source: Source) -> bool:
    """Since 3.14, a type hint may name a class that is only defined further down."""
    for position, statement in enumerate(source.statements):
        hints = [
            hint
            for node in ast.walk(statement)
            if (hint := getattr(node, "annotation", None) or getattr(node, "returns", None))
        ]
        for use in (use for hint in hints for use in global_uses(hint)):
            setters = source.setters.get(use.name)
            if setters and setters[0] not in source.statements[:position]:
                return True
    return False


def with_older_f_strings(code: str) -> str:
    """Write with str.format each f-string that only 3.12 reads, such as f"{call["id"]}"."""
    lines = set(_lines_of_newer_f_strings(code))
    if not lines:
        return code
    source = Source(code)
    edits = [
        (*source.span(node), ast.unparse(_Formatted().visit(node)))
        for statement in source.statements
        for node in _f_strings(statement)
        if lines & set(range(node.lineno, (node.end_lineno or 0) + 1))
    ]
    return source.edited(edits)


def _lines_of_newer_f_strings(code: str) -> Iterator[int]:
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        kind = tokenize.tok_name[token.type]
        around = quotes[:-1] if kind in ("FSTRING_MIDDLE", "FSTRING_END") else quotes
        for quote in around:
            breaks = "\n" in token.string and len(quote) == 1
            if quote in token.string or "\\" in token.string or kind == "COMMENT" or breaks:
                yield token.start[0]
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
        elif kind == "FSTRING_END":
            quotes.pop()


def _f_strings(node: ast.AST) -> Iterator[ast.JoinedStr]:
    for child in ast.iter_child_nodes(node):
        yield from [child] if isinstance(child, ast.JoinedStr) else _f_strings(child)


class _Formatted(ast.NodeTransformer):
    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        values: list[ast.expr] = []

        def template(part: ast.AST) -> str:
            match part:
                case ast.JoinedStr(parts):
                    return "".join(map(template, parts))
                case ast.FormattedValue(value, conversion, spec):
                    values.append(self.visit(value))
                    converted = f"!{chr(conversion)}" if conversion > 0 else ""
                    return "{" + converted + (f":{template(spec)}" if spec else "") + "}"
            return str(ast.literal_eval(part)).replace("{", "{{").replace("}", "}}")

        method = ast.Attribute(ast.Constant(template(node)), "format", ast.Load())
        return ast.Call(method, values, [])
