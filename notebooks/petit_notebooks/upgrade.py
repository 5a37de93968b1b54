"""Convert a lesson or a page from the format that held every language, block beside block."""

import json
import re
from collections import defaultdict
from pathlib import Path

import yaml

from petit_notebooks import SourceError, at, read_text
from petit_notebooks.course import current_course
from petit_notebooks.document import OLD_BLOCK, SECTION, read_document
from petit_notebooks.translating import write_entries

_CELL = re.compile(r"^(?=\+\+\+(?: \{|$)|`{3,}\{code-cell)", re.MULTILINE)
_LABEL = re.compile(r"\([\w-]+\)=")
Pairs = dict[str, dict[str, str]]  # language -> English -> translation


def upgrade(file: Path) -> list[Path]:
    """Leave the English in the file, and return the .po files that take the other languages."""
    if not OLD_BLOCK.search(read_text(file)):
        return []
    with at(file, 1):
        english, languages = separated(read_text(file))
    folders, name = current_course().language_folders, f"{file.parent.name}/{file.stem}.po"
    written = [folders(language)[-1] / name for language in languages]
    for target, pairs in zip(written, languages.values(), strict=True):
        write_entries(target, list(pairs), pairs)
    file.write_text(english, encoding="utf-8")
    read_document(file)
    return written


def separated(text: str) -> tuple[str, Pairs]:
    head, *cells = _CELL.split(text)
    pairs: Pairs = defaultdict(dict)
    found = re.search(r"^description:.*\n(?:  .*\n)*", head, re.MULTILINE)
    if found and isinstance(descriptions := yaml.safe_load(found[0])["description"], dict):
        english = descriptions.pop("en")
        line = yaml.safe_dump({"description": english}, allow_unicode=True, width=1000)
        head = head.replace(found[0], line)
        for language, description in descriptions.items():
            pairs[language][english] = description
    kept, blocks, follows_prose = [], defaultdict(list), False
    for cell in cells:
        marker, _newline, body = cell.partition("\n")
        if not OLD_BLOCK.match(marker):
            kept.append(cell)
            follows_prose = marker.startswith("+++")
            continue
        options = json.loads(marker[3:])
        language = options.pop("lang")
        blocks[language].append(SECTION.split(body.strip()))
        if language == "en":
            marker = f"+++ {json.dumps(options)}\n\n" if options else "+++\n\n" * follows_prose
            kept.append(f"{marker}{body.strip()}\n\n")
            follows_prose = True
    originals, is_sorted = blocks.pop("en", []), False
    for language, twins in blocks.items():
        if list(map(len, twins)) != list(map(len, originals)):
            raise SourceError(f"Each block needs its twin in `{language}`, with as many headings.")
        for sections, twin in zip(originals, twins, strict=True):
            # A glossary has its own order in each language.
            labelled = {label[0]: each for each in twin if (label := _LABEL.match(each))}
            for section, beside in zip(sections, twin, strict=True):
                translation = labelled.get(section.partition("\n")[0], beside)
                is_sorted |= translation != beside
                if pairs[language].setdefault(section, translation) != translation:
                    raise SourceError(f"This text has two translations: {section}")
    head = head or "---\nsorted: true\n---\n\n" * is_sorted
    return (head + "".join(kept)).rstrip() + "\n", pairs
