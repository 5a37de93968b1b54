"""Put a cell's code into one language: `_()` calls become plain literals."""

import ast
import io
import json
import string
import textwrap
import tokenize
from collections.abc import Callable, Iterator

WRAP_WIDTH = 64
Translate = Callable[[str], str]
Position = tuple[int, int]  # line from 1, column in characters
Edit = tuple[Position, Position, str]


def rewrite(code: str, translate: Translate) -> str:
    """Translate the comments, docstrings and marked strings, and leave all else as written."""
    lines = code.split("\n")
    edits = [*_comment_edits(code, translate), *_string_edits(ast.parse(code), lines, translate)]
    for (first, start), (last, end), text in sorted(edits, reverse=True):
        lines[first - 1 : last] = [lines[first - 1][:start] + text + lines[last - 1][end:]]
    return "\n".join(lines)


def _comment_edits(code: str, translate: Translate) -> Iterator[Edit]:
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.COMMENT and (text := token.string[1:].strip()):
            yield token.start, token.end, f"# {translate(text)}"


def _string_edits(node: ast.AST, lines: list[str], translate: Translate) -> Iterator[Edit]:
    match node:
        case ast.Call(ast.Name("_"), [ast.Constant(str(text))], keywords):
            values = {str(keyword.arg): keyword.value for keyword in keywords}
            if any(ast.unparse(keyword.value).startswith("_(") for keyword in keywords):
                raise ValueError(f"Do not nest _() calls: {text!r}")
            start, end, indent = _place(node, lines)
            yield start, end, _literal(translate(text), values, indent, wrap=end[0] > start[0])
        case ast.Call(ast.Name("_") as name):  # Text found at run time is already translated.
            yield *_place(name, lines)[:2], ""
        case ast.Expr(ast.Constant(str(text))):
            start, end, indent = _place(node, lines)
            first, *rest = translate(_unindent(text)).split("\n")
            body = "\n".join([first, *(indent + line if line else "" for line in rest)])
            yield start, end, f'"""{body}\n{indent}"""' if rest else f'"""{body}"""'
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _string_edits(child, lines, translate)


def _unindent(docstring: str) -> str:
    first, _newline, rest = docstring.partition("\n")
    return f"{first}\n{textwrap.dedent(rest)}".strip()


def _place(node: ast.expr | ast.stmt, lines: list[str]) -> tuple[Position, Position, str]:
    def position(line: int, byte: int) -> Position:
        return line, len(lines[line - 1].encode()[:byte].decode())

    assert node.end_lineno is not None and node.end_col_offset is not None
    line = lines[node.lineno - 1]
    start, end = (
        position(node.lineno, node.col_offset),
        position(node.end_lineno, node.end_col_offset),
    )
    return start, end, line[: len(line) - len(line.lstrip())]


def _literal(text: str, values: dict[str, ast.expr], indent: str, wrap: bool) -> str:
    """A call written over several lines gives a literal over several lines."""
    pieces = [text]
    if wrap:
        pieces = [
            piece
            for line in text.splitlines(keepends=True)
            for piece in textwrap.wrap(
                line,
                WRAP_WIDTH,
                drop_whitespace=False,
                replace_whitespace=False,
                break_long_words=False,
                break_on_hyphens=False,
                expand_tabs=False,
            )
        ]
    quoted = [_quote(piece, values) for piece in pieces]
    if len(quoted) == 1:
        return quoted[0]
    return "(\n" + "".join(f"{indent}    {piece}\n" for piece in quoted) + f"{indent})"


def _quote(text: str, values: dict[str, ast.expr]) -> str:
    if not values:
        return (
            repr(text) if '"' in text and "'" not in text else json.dumps(text, ensure_ascii=False)
        )
    body = ""
    for literal, name, spec, conversion in string.Formatter().parse(text):
        value = values[name] if name else None
        if isinstance(value, ast.Constant) and not (spec or conversion):
            literal, value = literal + str(value.value), None
        body += json.dumps(literal, ensure_ascii=False)[1:-1].replace("{", "{{").replace("}", "}}")
        if value:
            body += "{" + ast.unparse(value) + f"!{conversion}" * bool(conversion)
            body += f":{spec}" * bool(spec) + "}"
    return f'f"{body}"' if "{" in body or "}" in body else f'"{body}"'
