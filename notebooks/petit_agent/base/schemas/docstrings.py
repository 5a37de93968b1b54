"""Tell a docstring's description from what it says of each parameter."""

import re
import textwrap
from collections.abc import Collection, Iterator

PARAMETER_HEADING = re.compile(
    r"((keyword|other) )?(args|arguments|param[eè]t(er|re)s|params) ?:?", re.IGNORECASE
)
OTHER_HEADING = re.compile(
    r"(returns?|yields?|raises|examples?|renvoie|retourne) ?:", re.IGNORECASE
)
PARAMETER_LINE = re.compile(
    r"(?:[:@](?:param|parameter|arg|key|keyword) (?:[^:]* )??|[-*] )?"
    r"[`*]*(\w+(?:, \w+)*)[`*]*\s*(?:\(.*?\))?\s*(?::|--? |$)\s*(.*)"
)


def outline(docstring: str) -> Iterator[tuple[str, list[str]]]:
    """Each line that has no indent, with the lines indented under it."""
    for block in re.findall(r"(?m)^\S.*(?:\n(?:[ \t].*)?$)*", docstring):
        head, *body = block.splitlines()
        yield head.strip(), [line for line in body if line.strip()]


def read_docstring(docstring: str, names: Collection[str]) -> tuple[str, dict[str, str]]:
    """It reads `name: text` lines, and the Google, NumPy and Sphinx styles."""
    description: list[str] = []
    about: dict[str, str] = {}

    def read(text: str) -> None:
        underlined = ""
        for head, body in outline(re.sub(r"(?m)^(\w.*)\n-{3,} *$", r"\1:---", text)):
            if head.endswith(":---"):
                underlined = head = head.removesuffix("---")
            entry = PARAMETER_LINE.fullmatch(head)
            keys = entry[1].split(", ") if entry else []
            in_numpy_list = PARAMETER_HEADING.fullmatch(underlined)
            if entry and all(key in names for key in keys) and (in_numpy_list or not underlined):
                words = body if in_numpy_list and body else [entry[2], *body]
                about.update(dict.fromkeys(keys, " ".join(" ".join(words).split())))
            elif OTHER_HEADING.match(head):
                description.extend([head, *body])
            elif not re.match(r"[:@]r?type\b", head):
                if not PARAMETER_HEADING.fullmatch(head):
                    description.append(head)
                read(textwrap.dedent("\n".join(body)))

    read(docstring.lstrip())
    return " ".join(" ".join(description).split()), about
