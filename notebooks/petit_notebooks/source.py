"""Read a lesson, in one language."""

import ast
import json
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from nbformat import NotebookNode

from petit_agent.base.workspace import sample_files
from petit_agent.language.rewriter import Translate, rewrite
from petit_agent.local_model.recording import TAPE
from petit_notebooks import SourceError, at, line_of, slip
from petit_notebooks.catalogue import translate, translations
from petit_notebooks.course import Course, current_course
from petit_notebooks.document import Document, Prose, read_document
from petit_notebooks.figures import figure_svg
from petit_notebooks.languages import settings, typeset, word_list
from petit_notebooks.quiz import parse_quiz
from petit_notebooks.snippets import expand_includes, variant_of

CELL_ID = re.compile(r"[A-Za-z0-9_-]{1,50}")
EXERCISE_ID = re.compile(r"[a-z0-9-]{1,50}")


@dataclass
class Text:
    line: int
    markdown: str
    figure: str | None = None  # the text is then the figure's alternative
    quiz: str | None = None


@dataclass
class Code:
    line: int
    id: str
    source: str
    tags: list[str]


@dataclass
class Exercise:
    line: int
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
    lines: dict[str, int] = field(default_factory=dict)  # where each of those texts is


@dataclass
class Lesson:
    path: Path
    slug: str
    language: str
    code_language: str  # that of its cells and their outputs
    note: str  # says what is not in `language`
    description: str
    minutes: int
    blocks: list[Text | Code | Exercise]

    @property
    def exercises(self) -> list[Exercise]:
        return [block for block in self.blocks if isinstance(block, Exercise)]


def lesson_document(slug: str) -> Document:
    if not (path := current_course().lesson(slug)):
        raise SourceError(f"There is no lesson {slug}.")
    return read_document(path)


def read_lesson(slug: str, language: str, lookup: Translate | None = None) -> Lesson:
    return _read_lesson(current_course(), slug, language, lookup)


@cache
def _read_lesson(course: Course, slug: str, language: str, lookup: Translate | None) -> Lesson:
    document = lesson_document(slug)
    about, prose, asked = document.metadata, Prose(document, language), set()
    if type(about.get("minutes")) is not int or not about.get("description"):
        problem = "Between two --- lines, give `minutes:`, a whole number, and `description:`."
        raise slip(document.path, 1, problem)

    def noted(text: str) -> str:
        asked.add(text)
        return translate(text, language)

    code_language, notes = language, [prose.note()]
    blocks = _blocks(prose, lookup or noted)
    if language != document.language and not _can_run_translated(prose, asked, blocks):
        code_language = document.language
        blocks = _blocks(prose, lambda text: translate(text, code_language))
        if not prose.is_untranslated:
            note = translate("Language of the code and its outputs: {name}.", language)
            notes.append(typeset(note.format(name=settings(code_language)["name"]), language))
    description, note = prose.block(about["description"], 1), " ".join(filter(None, notes))
    return Lesson(
        document.path, slug, language, code_language, note, description, about["minutes"], blocks
    )


def _can_run_translated(prose: Prose, texts: set[str], blocks: list) -> bool:
    """Code is translated whole or not at all, and only for a model that can answer it."""
    language = prose.language
    plays_recording = any("real_model(" in it.source for it in blocks if isinstance(it, Code))
    recorded = {take["asked"].get("language") for take in json.loads(TAPE.read_bytes())["takes"]}
    samples = [*sample_files(str), *map(bytes.decode, sample_files(str).values())]
    return (
        not prose.is_untranslated
        and texts.union(samples if language != "en" else []) <= translations(language).keys()
        and bool(word_list(language, "practice.toml"))
        and (language in recorded or not plays_recording)
    )


def _blocks(prose: Prose, lookup: Translate) -> list[Text | Code | Exercise]:
    blocks: list[Text | Code | Exercise] = []
    path, solution, ids = prose.document.path, "", {"start", "title"}
    for line, cell in prose.document.cells:
        options, role = cell.metadata, cell.metadata.get("role")
        is_code = cell.cell_type == "code"
        with at(path, line):
            id, tags = _id(cell, ids), options.get("tags", [])
            if not isinstance(tags, list):
                raise SourceError("Tags are a list, as in `:tags: [setup]`.")
            if is_code:
                code = variant_of(solution, cell.source) if role else expand_includes(cell.source)
        text = _localised(code, lookup, path, line) if is_code else prose.block(cell.source, line)
        if role:
            with at(path, line):
                _attach(blocks[-1], role, text, str(options.get("says", "")), line)
        elif not is_code:
            blocks.append(Text(line, text, options.get("figure"), id or None))
            with at(*prose.place(cell.source, line)):
                if id:
                    parse_quiz(text)
                if figure := options.get("figure"):
                    figure_svg(figure, prose.language)
        elif "exercise" in options:
            solution = code
            blocks.append(Exercise(line, id, options["exercise"], text, tags))
        else:
            blocks.append(Code(line, id, text, tags))
    for block in blocks:
        if isinstance(block, Exercise) and not block.starter:
            raise slip(path, block.line, "Follow this exercise with a cell of `:role: starter`.")
    return blocks


def _id(cell: NotebookNode, taken: set[str]) -> str:
    """Readers' work is saved under it."""
    options = cell.metadata
    if "role" in options or (cell.cell_type != "code" and "quiz" not in options):
        return ""
    id = str(options.get("quiz") or options.get("id") or "")
    if not (EXERCISE_ID if "exercise" in options else CELL_ID).fullmatch(id):
        raise SourceError("Give this an `:id:` of up to 50 small letters, digits and dashes.")
    if id in taken:
        raise SourceError(f"The id `{id}` is taken.")
    taken.add(id)
    return id


def _localised(code: str, lookup: Translate, path: Path, line: int) -> str:
    try:
        ast.parse(code)  # Its errors are clearer than those of the rewriter.
        code = rewrite(code, lookup)
    except SyntaxError as error:
        line = line_of((error.text or "").strip().partition("\n")[0], path, line)
        raise slip(path, line, f"SyntaxError: {error.msg}") from None
    except (KeyError, ValueError) as error:
        raise slip(path, line, f"A _() call of this cell is wrong: {error}") from None
    # The editor marks a no-break space as an error.
    return re.sub("[\u00a0\u202f]", " ", code)


def _attach(exercise: Text | Code | Exercise, role: str, text: str, says: str, line: int) -> None:
    if not isinstance(exercise, Exercise):
        raise SourceError(f"A block with the role {role} must follow its exercise.")
    exercise.lines[text] = line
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
            roles = "starter, hint, reasoning, correct, canned, mistake"
            raise SourceError(f"There is no role {role}. These are: {roles}.")
