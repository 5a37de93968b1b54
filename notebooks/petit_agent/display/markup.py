"""Build HTML in which text stays text, and hand it to the notebook."""

import html
import io
import sys
from pathlib import Path
from typing import Any

STYLESHEET: Path | None = Path(__file__).with_name("display.css")


class Html(str):
    """Markup that `tag` made. Any other string is escaped."""


def tag(element: str, /, *children: str, **attributes: str | bool) -> Html:
    opening = element
    for key, value in attributes.items():
        if value is not False:
            opening += f" {key.rstrip('_')}" + ("" if value is True else f'="{html.escape(value)}"')
    if element == "input":
        return Html(f"<{opening}>")
    inner = "".join(child if isinstance(child, Html) else html.escape(child) for child in children)
    return Html(f"<{opening}>{inner}</{element}>")


def with_code(sentence: str) -> Html:
    """A sentence whose `quoted` words are code."""
    parts = sentence.split("`")
    return tag("span", *(tag("code", part) if i % 2 else part for i, part in enumerate(parts)))


def show(text: str, markup: Html, extra: dict[str, Any] | None = None) -> None:
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    # Where printing is captured, as in a check, this is too.
    if not shell or isinstance(sys.stdout, io.StringIO):
        print(text)
        return
    style = f"<style>{STYLESHEET.read_text(encoding='utf-8')}</style>" if STYLESHEET else ""
    # These two classes stop JupyterLab and MathJax from reading "$5 and $6" as a formula.
    body = tag("div", markup, class_="petit tex2jax_ignore mathjax_ignore")
    sys.stdout.flush()
    shell.display_pub.publish({"text/plain": text, "text/html": style + body, **(extra or {})}, {})
