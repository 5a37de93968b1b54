"""The build's side of the catalogue: a missing translation is an error here."""

import ast
import json
import re
from collections.abc import Iterator
from functools import cache

import yaml

from petit_agent.language import LOCALES
from petit_build.paths import BOOK, LITE, PACKAGE
from petit_notebooks import SourceError
from petit_notebooks.po_files import read_messages

_T_CALL = re.compile(r"""\bt\(\s*("(?:[^"\\]|\\.)*"|'[^'\\]*')""")


@cache
def translations(language: str) -> dict[str, str]:
    return {str(message.id): str(message.string) for message in read_messages(LOCALES / language)}


def translate(text: str, language: str) -> str:
    if language == "en":
        return text
    if not (translation := translations(language).get(text)):
        raise SourceError(
            f"Add to notebooks/petit_agent/language/locales/{language}/:\n"
            f'msgid {json.dumps(text, ensure_ascii=False)}\nmsgstr ""'
        )
    return translation


def page_messages(language: str) -> dict[str, str]:
    """What the page's scripts need to speak the language."""
    if language == "en":
        return {}
    return {text: translate(text, language) for text in sorted(set(script_texts()))}


def script_texts() -> Iterator[str]:
    for file in (LITE / "src").rglob("*.ts"):
        yield from map(ast.literal_eval, _T_CALL.findall(file.read_text(encoding="utf-8")))


def template_texts() -> Iterator[str]:
    for file in (BOOK / "petit_book").rglob("*.html"):
        yield from map(ast.literal_eval, _T_CALL.findall(file.read_text(encoding="utf-8")))
    contents = yaml.safe_load((BOOK / "_toc.yml").read_text(encoding="utf-8"))
    yield from (part["caption"] for part in contents["parts"] if "caption" in part)


def python_texts() -> Iterator[str]:
    """The literal first argument of every `_()`, `t()` and `translate()`."""
    folders = [
        PACKAGE,
        PACKAGE.with_name("petit_notebooks"),
        BOOK / "petit_book",
        LITE / "petit_lite",
    ]
    for file in (file for folder in folders for file in folder.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("_" | "t" | "translate"), [ast.Constant(str(text)), *_]):
                    yield text
