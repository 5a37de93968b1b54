"""Figures: one SVG each, whose words the catalogue translates."""

import html
import re

from petit_agent.language.rewriter import Translate
from petit_build.paths import LESSONS
from petit_notebooks import SourceError, read_text
from petit_notebooks.catalogue import translate
from petit_notebooks.course import current_course

FIGURES = LESSONS / "figures"
_LABEL = re.compile(r"(<text(?![^>]*translate=\"no\")[^>]*>)([^<]*[^\W\d][^<]*)(?=</text>)")


def figure_svg(name: str, language: str, lookup: Translate | None = None) -> str:
    """The drawing with its styles. Its colours follow the page's variables where there are any."""

    def label(found: re.Match) -> str:
        text = html.unescape(found[2])
        return (
            f"{found[1]}{html.escape(lookup(text) if lookup else translate(text, language), False)}"
        )

    if not (file := current_course().figure(name)):
        raise SourceError(f"There is no lessons/figures/{name}.svg.")
    drawing = _LABEL.sub(label, read_text(file).strip())
    size = re.match(r'<svg viewBox="0 0 (\d+) (\d+)">', drawing)
    if not size:
        raise SourceError(f'{name}.svg must start with <svg viewBox="0 0 WIDTH HEIGHT">')
    style = " ".join((FIGURES / "figures.css").read_text(encoding="utf-8").split())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="drawing" '
        f'viewBox="0 0 {size[1]} {size[2]}" '
        f'width="{size[1]}" height="{size[2]}"><style>{style}</style>'
        '<marker id="arrow-NAME" viewBox="0 0 10 10" refX="8" refY="5" markerWidth="5" '
        'markerHeight="5" orient="auto-start-reverse"><path class="head" d="M0 0 10 5 0 10z"/>'
        '</marker><rect class="ground" width="100%" height="100%" rx="14"/>'
        + drawing[size.end() :].replace(
            'class="arrow', 'marker-end="url(#arrow-NAME)" class="arrow'
        )
    ).replace("arrow-NAME", f"arrow-{name}")
