"""Programs that only the slow tests need."""

import shutil
import subprocess

from petit_build.cache import cache_folder


def conda_program(name: str, package: str) -> str:
    """The program on PATH, or else conda-forge's, installed on first use."""
    # Not a cached step: a conda environment does not survive being renamed.
    prefix = cache_folder() / package
    if found := shutil.which(name) or shutil.which(name, path=prefix / "bin"):
        return found
    if not shutil.which("micromamba"):
        raise RuntimeError(f"Install {package}, or micromamba, which then installs it.")
    create = ["micromamba", "create", "-qy", "-p", str(prefix), "-c", "conda-forge", package]
    subprocess.run(create, check=True)
    return str(prefix / "bin" / name)
