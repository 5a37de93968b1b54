"""Node.js, and the npm packages that the build uses."""

import platform
import shutil
import subprocess
from pathlib import Path

from petit_lite.cache import cached
from petit_lite.errors import BuildError
from petit_notebooks.paths import LITE

MINIMUM_NODE = 20
MANIFESTS = [LITE / "package.json", LITE / "package-lock.json"]


def require_node() -> None:
    advice = f"Install Node.js {MINIMUM_NODE} or newer, with npm, from https://nodejs.org."
    for program in ("node", "npm"):
        if not shutil.which(program):
            raise BuildError(f"The build needs {program}, which is not on PATH. {advice}")
    version = run("node", "--version").strip()
    if int(version.lstrip("v").split(".")[0]) < MINIMUM_NODE:
        raise BuildError(f"Node.js {version} is too old. {advice}")


def run(program: str, *arguments: str | Path, cwd: Path | None = None) -> str:
    """Run a program and return what it printed. Its output is shown only if it fails."""
    command = [shutil.which(program) or program, *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise BuildError(f"{program} failed:\n{done.stdout}{done.stderr}".strip())
    return done.stdout


def node_modules() -> Path:
    """The locked packages, less the linters, installed in the cache on first use."""

    def install(folder: Path) -> None:
        require_node()
        for manifest in MANIFESTS:
            shutil.copyfile(manifest, folder / manifest.name)
        run("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)

    inputs: list[Path | str] = [*MANIFESTS, platform.system(), platform.machine()]
    return cached("npm-packages", inputs, install) / "node_modules"
