"""`petit-agent translate`: what a language lacks, and the files in which to fill it."""

import difflib
import io
import re
import shutil
import textwrap
from collections.abc import Iterator
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import write_po
from babel.numbers import get_decimal_symbol

from petit_build.paths import LOCALES
from petit_notebooks import SourceError, read_text
from petit_notebooks.catalogue import translations
from petit_notebooks.course import LANGUAGE_CODE, current_course
from petit_notebooks.document import Prose, key_of, read_document
from petit_notebooks.languages import STEMMERS, WORD_LISTS, language_file, read_po_file, word_list
from petit_notebooks.texts import all_texts

SHORT_TEXTS = "texts.po"
HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n\n'
STALE = "Translated from this earlier text. Bring it up to date, then remove `fuzzy`."


def language_folder(language: str) -> Path:
    if not LANGUAGE_CODE.fullmatch(language):
        raise SourceError(f"A language's code is two small letters, such as es, unlike {language}.")
    return current_course().language_folders(language)[-1]


def _documents(language: str) -> Iterator[Prose]:
    course = current_course()
    for path in filter(None, (course.lesson(slug) or course.page(slug) for slug in course.slugs)):
        yield Prose(read_document(path), language)


def gaps(language: str) -> dict[Path, list[str]]:
    """For each file to fill, the texts that have no fresh translation."""
    folder, known = language_folder(language), translations(language)
    found = {folder / prose.document.po_name: prose.missing for prose in _documents(language)}
    found[folder / SHORT_TEXTS] = [text for text in all_texts(language) if text not in known]
    for name in WORD_LISTS:
        found[folder / name] = [] if word_list(language, name) else ["its word lists"]
    return {file: texts for file, texts in found.items() if texts}


def report(language: str) -> str:
    lines = []
    for file, texts in gaps(language).items():
        entries = list(read_po_file(file)) if file.suffix == ".po" and file.exists() else []
        earlier = {key_of(str(entry.id)): str(entry.string) for entry in entries if entry.id}
        lines.append(f"{file}: {len(texts)} to translate")
        for text in texts[:10]:
            is_stale = file.name != SHORT_TEXTS and _nearest(text, earlier)
            kind = "stale" if earlier.get(key_of(text)) or is_stale else "missing"
            lines.append(f"  {kind}: {textwrap.shorten(text, 80) or repr(text)}")
        lines += [f"  and {len(texts) - 10} more"] * (len(texts) > 10)
    return "\n".join(lines)


def prepare(language: str) -> None:
    """Add what is to be filled. No translation is lost."""
    folder = language_folder(language)
    folder.mkdir(parents=True, exist_ok=True)
    if not language_file(language, "language.toml"):
        (folder / "language.toml").write_text(_first_settings(language), encoding="utf-8")
    originals = {folder / p.document.po_name: p.document.entries() for p in _documents(language)}
    for file, missing in gaps(language).items():
        if file.suffix == ".toml":
            if not file.exists():
                shutil.copyfile(LOCALES / "en" / file.name, file)
            continue
        present = [str(each.id) for each in read_po_file(file) if each.id] if file.exists() else []
        wanted = {*map(key_of, [*missing, *present])}
        names = [current_course().title, *(part.caption for part in current_course().parts)]
        texts = originals.get(file) or list(dict.fromkeys([*all_texts(language), *names]))
        write_entries(file, [text for text in texts if key_of(text) in wanted])


def write_entries(file: Path, texts: list[str], given: dict[str, str] | None = None) -> None:
    """A changed text keeps its earlier translation, marked fuzzy. Unused ones go to the end."""
    before = read_po_file(file) if file.exists() else Catalog()
    entries = {str(each.id): each for each in [*before.obsolete.values(), *before] if each.id}
    wanted = set(texts)
    unused = {id: each for id, each in entries.items() if id not in wanted and each.string}
    catalogue = Catalog()
    for text in texts:
        entry = catalogue.add(text, (given or {}).get(text, ""))
        entry.flags.clear()
        old = entries.get(text)
        if not (old and old.string):
            old = unused.pop(_nearest(text, dict.fromkeys(unused, "?")), old)
        if old and not entry.string:
            entry.string, entry.user_comments = old.string, old.user_comments
            entry.auto_comments = old.auto_comments if old.fuzzy else []
            if key_of(str(old.id)) != key_of(text):
                entry.auto_comments = [STALE, *filter(None, str(old.id).split("\n"))]
            if old.fuzzy or entry.auto_comments:
                entry.flags.add("fuzzy")
    catalogue.obsolete.update(unused)
    content = io.BytesIO()
    write_po(content, catalogue, width=0, omit_header=True)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(HEADER + content.getvalue().decode().rstrip() + "\n", encoding="utf-8")


def _nearest(text: str, earlier: dict[str, str]) -> str:
    """The translated text that this one is most likely a new version of."""

    def likeness(other: str) -> float:
        return difflib.SequenceMatcher(None, text.split(), other.split(), autojunk=False).ratio()

    best = max((other for other in earlier if earlier[other]), key=likeness, default="")
    return best if best and likeness(best) >= 0.5 else ""


def _first_settings(language: str) -> str:
    try:
        locale = Locale.parse(language)
    except UnknownLocaleError:
        raise SourceError(f"No language has the code {language}: see ISO 639-1.") from None
    stemmer = str(locale.english_name).lower()
    values = {
        "name": f'"{str(locale.display_name).capitalize()}"',
        "draft": "true",
        "stemmer": f'"{stemmer * (stemmer in STEMMERS)}"',
        "decimal_comma": str(get_decimal_symbol(locale) == ",").lower(),
    }
    english = read_text(LOCALES / "en" / "language.toml")
    return re.sub(r"(?m)^(\w+) = (.*)", lambda it: f"{it[1]} = {values.get(it[1], it[2])}", english)
