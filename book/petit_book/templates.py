"""The theme's templates, and the filters that turn notebook content into HTML for them."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from nbformat import NotebookNode
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String

from petit_notebooks.catalogue import translate

THEME = Path(__file__).with_name("theme")

# Only the kinds that the editor also colours, so that nothing changes when it takes over.
SYNTAX = {
    Keyword: "keyword",
    Operator.Word: "keyword",
    String: "string",
    Number: "number",
    Comment: "comment",
    Name.Function: "definition",
    Name.Class: "definition",
}
# A string may span lines: its line breaks and indentation stay outside the coloured elements.
SPACE_OR_TEXT = re.compile(r"\n *|.+")
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def translator(language: str) -> Callable[..., str]:
    return lambda text, **values: translate(text, language).format(**values)


def curl_apostrophes(text: str) -> str:
    """Quotation marks stay straight, since readers copy quoted questions into code."""
    return re.sub(r"(?<=\w)'", "’", text)


def python_html(code: str) -> Markup:
    def coloured(token: tuple, text: str) -> Markup:
        kind = next((name for parent, name in SYNTAX.items() if token in parent), None)
        kind = "blank" if text == "____" else kind
        span = '<span class="syntax-{0}">{1}</span>' if kind and text.strip() else "{1}"
        return Markup(span).format(kind, text)

    tokens = PythonLexer().get_tokens_unprocessed(code)
    pieces = [(token, piece) for _, token, text in tokens for piece in SPACE_OR_TEXT.findall(text)]
    return code_lines(Markup().join(coloured(*piece) for piece in pieces))


def code_lines(code: str) -> Markup:
    """Each line with its indentation, under which it wraps. The editor marks its lines likewise."""

    def line_html(line: str) -> Markup:
        rest = line.lstrip(" ")
        depth = len(line) - len(rest)
        indent = Markup('<span class="code-indent">{}</span>').format(" " * depth) if depth else ""
        html = Markup('<span class="code-line" style="--indent: {}">{}{}</span>')
        return html.format(depth, indent, Markup(rest))

    return Markup().join(map(line_html, re.findall(r".*\n|.+", escape(code))))


def markdown_html(text: str) -> Markup:
    return Markup(MarkdownIt().enable("table").render(text))


def text_output(text: str, *, error: bool = False) -> Markup:
    classes = "output-text output-error" if error else "output-text"
    plain = TERMINAL_COLOUR.sub("", text)
    return Markup('<pre class="{}" tabindex="0">{}</pre>').format(classes, plain)


def output_html(output: NotebookNode) -> Markup:
    if output.output_type == "stream":
        return text_output(output.text, error=output.name == "stderr")
    if output.output_type == "error":
        return text_output("\n".join(output.traceback), error=True)
    if "text/html" not in output.data:
        return text_output(output.data["text/plain"])
    html = BeautifulSoup(output.data["text/html"], "html.parser")
    for style in html("style"):  # Meant for notebooks: the book's sheet has the same rules.
        style.decompose()
    return Markup('<div class="output-html">{}</div>').format(Markup(html.decode()))


@cache
def environment() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(THEME), autoescape=True, undefined=StrictUndefined
    )
    templates.filters.update(
        python=python_html,
        markdown=markdown_html,
        outputs=lambda outputs: Markup().join(map(output_html, outputs)),
    )
    return templates


def render(template: str, language: str, **values: object) -> str:
    return environment().get_template(template).render(t=translator(language), **values)
