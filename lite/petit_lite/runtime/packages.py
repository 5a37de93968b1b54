"""Lay out the files that Python sees in the browser, under /lib/python3.14."""

import shutil
import sys
import sysconfig
from pathlib import Path
from zipfile import ZipFile

from uv import find_uv_bin

from petit_build.node import run

LOCK = Path(__file__).with_name("packages.lock")
PYTHON_VERSION = "3.14"
PLATFORM = "wasm32-pyemscripten_2026_0"
# Joins sys.path after Pyodide's start, which would read the metadata of all of site-packages.
PACKAGES = "dist-packages"
KERNEL_EXTENSION = (
    Path(sysconfig.get_path("data"))
    / "share/jupyter/labextensions/@jupyterlite/pyodide-kernel-extension"
)
# PyYAML has no WebAssembly wheel, and works without its C extension.
WITHOUT_WASM_WHEEL = "pyyaml=="
UNUSED = [
    ".lock",
    "bin",
    "share",
    "_yaml",
    "yaml/*.so",
    "*.dist-info/RECORD",
    "*.dist-info/direct_url.json",
    "*.dist-info/uv_cache.json",
    "jedi/third_party/django-stubs",
    "jedi/third_party/typeshed/stubs/*",
    "numpy/**/tests",
    "numpy/**/*.a",
    "numpy/**/*.pyi",
    "numpy/_core/include",
    "numpy/f2py",
]


def kernel_wheels() -> list[Path]:
    """The Python half of JupyterLite's kernel."""
    wheels = sorted((KERNEL_EXTENSION / "static/pypi").glob("*.whl"))
    return [wheel for wheel in wheels if not wheel.name.startswith("widgets")]


def install_library(pyodide: Path, library: Path, stemmers: list[str]) -> None:
    with ZipFile(pyodide / "python_stdlib.zip") as standard_library:
        standard_library.extractall(library)

    packages = library / PACKAGES
    pins = LOCK.read_text(encoding="utf-8").split()
    native = [pin for pin in pins if pin.startswith(WITHOUT_WASM_WHEEL)]
    portable = [pin for pin in pins if pin not in native]
    _install([*portable, *kernel_wheels()], PLATFORM, packages)
    _install([*native], "x86_64-manylinux_2_28", packages)

    for path in (path for pattern in UNUSED for path in list(packages.glob(pattern))):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
    _keep_our_stemmers(packages / "snowballstemmer", stemmers)


def _keep_our_stemmers(folder: Path, stemmers: list[str]) -> None:
    """Its __init__ imports every language, and each would weigh on a first visit."""
    (folder / "__init__.py").write_bytes(b"")
    for file in folder.glob("*_stemmer.py"):
        if file.stem.removesuffix("_stemmer") not in stemmers:
            file.unlink()


def _install(requirements: list[str | Path], platform: str, target: Path) -> None:
    options = f"--python-version {PYTHON_VERSION} --python-platform {platform} --no-deps --no-build"
    # A link would let an edit of these files reach uv's cache, and every environment made from it.
    options += " --link-mode copy"
    places = ("--python", sys.executable, "--target", str(target))
    run(find_uv_bin(), "pip", "install", *options.split(), *places, *requirements)
