"""Write `licences.txt` from the licence files of the packages that the site redistributes."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from petit_build.errors import BuildError
from petit_build.node import node_modules
from petit_build.paths import LITE, ROOT
from petit_lite.language_packs import language_packs
from petit_lite.runtime import compiled_library
from petit_lite.runtime.packages import PACKAGES, PYTHON_VERSION

LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice)(?!.*\.(pyi?|pyc|js)$)", re.IGNORECASE)
BUILD_TOOLS = ("esbuild", "@esbuild/", "spdx-license-list")
INTRODUCTION = """\
Petit Agent redistributes the software and fonts below, each under its own licence. The list
covers these packages' dependencies too, whether or not their code ends up in the site.

Petit Agent redistribue les logiciels et les polices ci-dessous, chacun sous sa propre licence.
"""


class Notice(NamedTuple):
    package: str
    text: str


def write_licences(out: Path) -> None:
    modules = node_modules()
    notices = [
        Notice("Petit Agent", _read([ROOT / "LICENSE"])),
        *_compiled_in(modules),
        *_python_packages(modules),
        *_npm_packages(modules),
        *_jupyterlite(out, modules),
    ]
    packages_by_text = defaultdict(list)
    for package, text in dict.fromkeys(notices):
        packages_by_text[text.strip()].append(package)
    rule = "#" * 80
    sections = (
        "\n".join([rule, *packages, rule, "", text, ""])
        for text, packages in packages_by_text.items()
    )
    # With the signature, a browser reads UTF-8 even if the host names no encoding.
    (out / "licences.txt").write_text("\n".join([INTRODUCTION, *sections]), encoding="utf-8-sig")


def _read(files: Iterable[Path]) -> str:
    licences = (file for file in sorted(files) if LICENCE_FILE.match(file.name) and file.is_file())
    return "\n\n".join(file.read_text(encoding="utf-8", errors="replace") for file in licences)


def _standard_text(package: str, expression: str, modules: Path) -> str:
    """For a package that names its licence and ships no text: SPDX's text of that licence."""
    folder = modules / "spdx-license-list" / "licenses"
    files = [folder / f"{name}.json" for name in re.findall(r"[\w.-]+", expression)]
    texts = [json.loads(file.read_bytes())["licenseText"] for file in files if file.exists()]
    if not texts:
        raise BuildError(f"{package} has no licence file and names no known licence.")
    return "\n\n".join(texts)


def _compiled_in(modules: Path) -> Iterator[Notice]:
    """What is compiled into Pyodide and wllama, whose npm packages have no notice for it."""
    for package, licence in {
        f"CPython {PYTHON_VERSION}, Copyright (c) 2001 Python Software Foundation. The notices of "
        f"the libraries built into it: https://docs.python.org/{PYTHON_VERSION}/license.html": (
            "Python-2.0.1"
        ),
        "Emscripten, Copyright (c) Emscripten authors, https://emscripten.org": "MIT",
        "musl, Copyright (c) Rich Felker, et al., https://musl.libc.org": "MIT",
        "llama.cpp, Copyright (c) The ggml authors, https://github.com/ggml-org/llama.cpp": "MIT",
    }.items():
        yield Notice(package, _standard_text(package, licence, modules))


def _python_packages(modules: Path) -> Iterator[Notice]:
    folder = compiled_library() / "library" / PACKAGES
    for info in sorted(folder.glob("*.dist-info")):
        about = metadata.PathDistribution(info).metadata
        package = f"{about['Name']} {about['Version']} (PyPI)"
        named = " ".join(about.get_all("License-Expression") or about.get_all("License") or [])
        yield Notice(package, _read(info.rglob("*")) or _standard_text(package, named, modules))
    # What packages carry of others' work, such as jedi's copy of typeshed.
    for file in sorted(folder.glob("*/*/**/LICENSE*")):
        if ".dist-info" not in str(file.relative_to(folder)):
            yield Notice(file.parent.relative_to(folder).as_posix(), _read([file]))


def _npm_packages(modules: Path) -> Iterator[Notice]:
    for location, locked in json.loads((LITE / "package-lock.json").read_bytes())[
        "packages"
    ].items():
        folder = modules.parent / location
        name = location.rpartition("node_modules/")[2]
        if name and folder.exists() and not name.startswith(BUILD_TOOLS):
            version = locked["version"]
            package = f"{name} {version}, https://www.npmjs.com/package/{name}/v/{version}"
            text = _read(folder.iterdir())
            yield Notice(
                package, text or _standard_text(package, locked.get("license", ""), modules)
            )


def _jupyterlite(out: Path, modules: Path) -> Iterator[Notice]:
    tools = map(metadata.distribution, ("jupyterlite-core", "jupyterlite-pyodide-kernel"))
    packs = metadata.distributions(path=[str(language_packs())])
    for installed in [*tools, *sorted(packs, key=lambda pack: pack.name)]:
        files = (Path(file.locate()) for file in installed.files or [])
        yield Notice(f"{installed.name} {installed.version} (PyPI)", _read(files))
    for report in sorted(out.glob("lite/**/third-party-licenses.json")):
        for bundled in json.loads(report.read_bytes())["packages"]:
            package = f"{bundled['name']} {bundled['versionInfo']} (in JupyterLite)"
            text = bundled["extractedText"] or _standard_text(
                package, bundled["licenseId"], modules
            )
            yield Notice(package, text)
