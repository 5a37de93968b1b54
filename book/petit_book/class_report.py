"""What the class report needs to know, read from the site that has just been built."""

import json
from pathlib import Path

# Python opens these as it starts. The report fetches the others when an answer needs them.
AT_START = ("pyodide-*/*", "*/boot.*", "course-*")


def write_class_listing(out: Path) -> None:
    """lite/src/class/course.ts reads it. Solutions go by lesson, exercise, then language."""
    solutions: dict[str, dict[str, dict[str, str]]] = {}
    for notebook in sorted(out.glob("*/*.ipynb")):
        for cell in json.loads(notebook.read_bytes())["cells"]:
            if exercise := cell["metadata"].get("exercise"):
                editions = solutions.setdefault(notebook.stem, {}).setdefault(exercise["id"], {})
                editions[notebook.parent.name] = exercise["solution"]

    def addresses(*patterns: str) -> set[str]:
        found = (file for pattern in patterns for file in (out / "runtime").glob(pattern))
        return {file.relative_to(out).as_posix() for file in found if file.is_file()}

    start = addresses(*AT_START)
    later = addresses("**/*") - start
    listing = {"solutions": solutions, "start": sorted(start), "later": sorted(later)}
    (out / "class.json").write_text(json.dumps(listing, ensure_ascii=False), encoding="utf-8")
