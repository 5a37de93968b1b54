"""Read a bilingual source, in one language."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import jupytext

from petit_agent.language import LANGUAGES
from petit_agent.language.rewriter import Translate, rewrite
from petit_build.paths import LESSONS
from petit_notebooks import SourceError
from petit_notebooks.catalogue import translate
from petit_notebooks.snippets import expand_includes, variant_of


@dataclass
class Text:
    markdown: str
    figure: str | None = None  # the text is then the figure's alternative
    quiz: str | None = None


@dataclass
class Code:
    id: str
    source: str
    tags: list[str]


@dataclass
class Exercise:
    id: str
    kind: str
    solution: str
    tags: list[str]
    starter: str = ""
    hints: list[str] = field(default_factory=list)
    reasoning: str = ""
    correct: list[str] = field(default_factory=list)
    canned: list[str] = field(default_factory=list)
    mistakes: list[tuple[str, str]] = field(default_factory=list)  # code, part of its message


@dataclass
class Lesson:
    slug: str
    language: str
    description: str
    minutes: int
    blocks: list[Text | Code | Exercise]

    @property
    def exercises(self) -> list[Exercise]:
        return [block for block in self.blocks if isinstance(block, Exercise)]


def read_lesson(slug: str, language: str, lookup: Translate | None = None) -> Lesson:
    metadata, cells = _read(LESSONS / f"{slug}.md", language)
    blocks: list[Text | Code | Exercise] = []
    solution = ""

    def localised(code: str) -> str:
        code = rewrite(code, lookup or (lambda text: translate(text, language)))
        # The editor marks a no-break space as an error.
        return re.sub("[\u00a0\u202f]", " ", code)

    for cell in cells:
        options, role = cell.metadata, cell.metadata.get("role")
        tags = options.get("tags", [])
        if role:
            exercise = blocks[-1]
            if not isinstance(exercise, Exercise):
                raise SourceError(f"{slug}: a cell with the role {role} must follow its exercise.")
            is_code = cell.cell_type == "code"
            text = localised(variant_of(solution, cell.source)) if is_code else cell.source
            _attach(exercise, role, text, options.get("says", ""))
        elif cell.cell_type == "markdown":
            blocks.append(Text(cell.source, options.get("figure"), options.get("quiz")))
        elif "exercise" in options:
            solution = expand_includes(cell.source)
            blocks.append(Exercise(options["id"], options["exercise"], localised(solution), tags))
        else:
            code = localised(expand_includes(cell.source))
            blocks.append(Code(options["id"], code, tags))
    description = typeset(metadata["description"][language], language)
    return Lesson(slug, language, description, metadata["minutes"], blocks)


def prose(path: Path, language: str) -> str:
    """The text of a page that has no code."""
    return "\n\n".join(cell.source for cell in _read(path, language)[1]) + "\n"


def typeset(markdown: str, language: str) -> str:
    """French punctuation keeps to its word. Code is left alone."""
    if language != "fr":
        return markdown
    pattern = r"(```.*?```|`[^`\n]*`|<[^<>\n]*>)|(?<=[^\s|]) (?=[:;?!»](?!-))|(?<=«) "
    return re.sub(pattern, lambda found: found[1] or "\u00a0", markdown, flags=re.DOTALL)


def _read(path: Path, language: str) -> tuple[dict, list]:
    notebook = jupytext.reads(path.read_text(encoding="utf-8"), fmt="md:myst")
    shapes: dict[str, list] = {code: [] for code in LANGUAGES}
    cells = []
    for cell in notebook.cells:
        written_in = cell.metadata.pop("lang", None)
        for code in [written_in] if written_in else LANGUAGES:
            shapes[code].append(dict(cell.metadata))
        if written_in in (None, language):
            if cell.cell_type == "markdown":
                cell.source = typeset(cell.source.strip(), language)
            cells.append(cell)
    if any(shape != shapes["en"] for shape in shapes.values()):
        raise SourceError(f"{path.name}: each block of prose needs its twin in every language.")
    return notebook.metadata, cells


def _attach(exercise: Exercise, role: str, text: str, says: str) -> None:
    match role:
        case "starter":
            exercise.starter = text
        case "reasoning":
            exercise.reasoning = text
        case "hint":
            exercise.hints.append(text)
        case "correct":
            exercise.correct.append(text)
        case "canned":
            exercise.canned.append(text)
        case "mistake":
            exercise.mistakes.append((text, says))
        case _:
            raise SourceError(f"{exercise.id}: unknown role {role}.")
