"""The Python that runs in the browser: Pyodide, JupyterLite's kernel and the course's package."""

import gzip
import json
import re
import shutil
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from petit_build.cache import cached, copy_into, fingerprint, source_files
from petit_build.node import node_modules, run
from petit_lite.runtime.archives import Archives, files_under, write_archive, write_library
from petit_lite.runtime.packages import LOCK, PYTHON_VERSION, install_library, kernel_wheels
from petit_notebooks.languages import settings
from petit_notebooks.package import course_package, package_languages

HERE = Path(__file__).parent
WARM_UP = HERE / "warm_up"
RUN_PYTHON = HERE / "run_python.mjs"
LIBRARY = f"/lib/python{PYTHON_VERSION}"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


def build_runtime(out: Path) -> dict[str, Any]:
    """Write `out/runtime/`, and return the `Runtime` of lite/src/base/runtime.ts."""
    pyodide = node_modules() / "pyodide"
    tools = [pyodide / "package.json", RUN_PYTHON, HERE / "archives.py", Path(__file__)]
    compiled = compiled_library()
    steps = [
        cached("python", [*tools, compiled.name], lambda to: _pack_python(pyodide, compiled, to)),
        cached("course", [*tools, course_package()], lambda to: _pack_course(pyodide, to)),
    ]
    runtime: dict[str, Any] = {}
    for step in steps:
        copy_into(step / "site", out)
        runtime |= json.loads((step / "runtime.json").read_bytes())
    return runtime


def compiled_library() -> Path:
    """The cached folder with `library/`, as Python sees it, and `boot.json`, what a start opens."""
    pyodide = node_modules() / "pyodide"
    stemmers = sorted({settings(language)["stemmer"] for language in package_languages()})

    def build(folder: Path) -> None:
        library = folder / "library"
        install_library(pyodide, library, stemmers)
        _run_python(pyodide, library, LIBRARY, "keep_bytecode", "start", "later")
        boot = _run_python(pyodide, library, LIBRARY, "start")
        (folder / "boot.json").write_text(boot, encoding="utf-8")

    inputs = [pyodide / "package.json", RUN_PYTHON, WARM_UP, HERE / "packages.py", LOCK]
    return cached("bytecode", [*inputs, *kernel_wheels(), *stemmers], build)


def _run_python(pyodide: Path, folder: Path, mount_point: str, *scripts: str) -> str:
    files = (WARM_UP / f"{script}.py" for script in scripts)
    return run("node", RUN_PYTHON, pyodide, folder, mount_point, *files)


def _pack_python(pyodide: Path, compiled: Path, step: Path) -> None:
    core, library = step / "pyodide", step / "library"
    core.mkdir()
    library.mkdir()
    for name in PYODIDE_FILES:
        shutil.copyfile(pyodide / name, core / name)
    opened = {
        "python": _run_python(pyodide, compiled / "library", LIBRARY),
        "kernel": _run_python(pyodide, compiled / "library", LIBRARY, "kernel"),
        "lessons": (compiled / "boot.json").read_text(encoding="utf-8"),
    }
    steps: Archives = {}
    for name, files in opened.items():
        steps[f"boot.{name}.bin"] = sorted(set(json.loads(files)).difference(*steps.values()))
    write_library(library, compiled / "library", steps)

    wasm = (core / "pyodide.asm.wasm").read_bytes()
    addresses = {folder.name: _publish(folder, step) + "/" for folder in (core, library)}
    runtime = {
        **addresses,
        "info": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        "wasm": {
            "address": f"{addresses['pyodide']}pyodide.asm.wasm",
            "size": len(gzip.compress(wasm, compresslevel=6)),
        },
        "unpackedWasmSize": len(wasm),
        "boot": {
            name: _download(f"{addresses['library']}boot.{name}.bin", step) for name in opened
        },
    }
    (step / "runtime.json").write_text(json.dumps(runtime), encoding="utf-8")


def _pack_course(pyodide: Path, step: Path) -> None:
    archive = step / "course.bin"
    inside = "site-packages/petit_agent"
    with TemporaryDirectory() as scratch:
        root = Path(scratch)
        for file in source_files(course_package()):
            copy = root / inside / file.relative_to(course_package())
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        _run_python(pyodide, root / inside, f"{LIBRARY}/{inside}", "course")
        held = defaultdict(list)
        for name in files_under(root):
            held[_archive_of(name.removeprefix(f"{inside}/"))].append(name)
        at_start, later = held.pop(archive.name), {}
        for name, files in held.items():
            write_archive(step / name, root, files, {})
            # Its address is relative to the library's folder.
            later[f"../../{_publish(step / name, step)}"] = files
        write_archive(archive, root, at_start, later)
    runtime = {"course": _download(_publish(archive, step), step)}
    (step / "runtime.json").write_text(json.dumps(runtime), encoding="utf-8")


def _archive_of(file: str) -> str:
    """A folder in capstone/, course/ or its checks/ serves few visits: fetch it on first use."""
    folder = re.match(r"(?:capstone|course)/(?:checks/)?+(?!__pycache__)(\w+)/", file)
    if folder:
        return f"{folder[1]}.bin"
    # The bytecode is what runs. Only the likes of inspect.getsource read the source.
    return "course-source.bin" if file.endswith(".py") else "course.bin"


def _download(address: str, step: Path) -> dict[str, object]:
    return {"address": address, "size": (step / "site" / address).stat().st_size}


def _publish(path: Path, step: Path) -> str:
    """Move a file or a folder into the site, under a name that changes with its content."""
    address = f"runtime/{path.stem}-{fingerprint([path])[:12]}{path.suffix}"
    (step / "site/runtime").mkdir(parents=True, exist_ok=True)
    path.rename(step / "site" / address)
    return address
