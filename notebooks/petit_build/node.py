"""Node.js, and the npm packages that the build uses."""

import platform
import shutil
import subprocess
from pathlib import Path

from petit_build.cache import cached
from petit_build.errors import BuildError
from petit_build.paths import LITE
from petit_build.prerequisites import require_node

MANIFESTS = [LITE / "package.json", LITE / "package-lock.json"]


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
