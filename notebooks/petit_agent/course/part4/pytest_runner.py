"""Run pytest inside this Python, since a browser can start no other. This is no sandbox."""

import io
import os
import re
import shutil
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest

from petit_agent.language import _

MAX_REPORT = 4000
# Only tests/ is collected, so nothing that the agent can edit is read as a setting or a plugin.
OPTIONS = """
    tests -q -rN --tb=short --color=no --capture=sys --import-mode=importlib
    --rootdir=. --confcutdir=. --disable-plugin-autoload
    -p no:cacheprovider -p no:faulthandler -p no:threadexception -p no:unraisableexception
"""


def run_tests() -> str:
    """Run the project's tests with pytest, and return its report."""
    project = Path("workspace/project").resolve()
    if not (project / "tests").is_dir():
        raise FileNotFoundError(_("the project has no tests/ folder."))

    def links(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if Path(folder, name).is_symlink()]

    # A new copy each time: no bytecode is stale, and the project gains no stray file.
    with TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve() / "project"
        shutil.copytree(project, copy, ignore=links)
        # pytest looks upwards for its settings: its search ends here at the latest.
        (copy.parent / "pytest.ini").touch()
        report = _report_on(copy).replace(f"{copy}{os.sep}", "")
    report = re.sub(r" in [\d.]+s( \(.*\))?$", "", report.strip())
    half = MAX_REPORT // 2
    return report if len(report) <= MAX_REPORT else f"{report[:half]}\n[…]\n{report[-half:]}"


def _report_on(project: Path) -> str:
    output, known = io.StringIO(), set(sys.modules)
    with (
        chdir(project),
        redirect_stdout(output),
        redirect_stderr(output),
        patch.dict(os.environ, COLUMNS="40", PYTEST_ADDOPTS="", PYTEST_PLUGINS=""),
        patch.object(sys, "path", [str(project / "src"), *sys.path]),
    ):
        try:
            pytest.main(OPTIONS.split(), [PassOnInterruptions()])
        finally:
            _forget(set(sys.modules) - known, project)
    return output.getvalue()


class PassOnInterruptions:
    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo) -> None:
        """Ctrl-C must stop the agent too, not just this run of the tests."""
        if excinfo.type is KeyboardInterrupt:
            raise excinfo.value


def _forget(modules: set[str], project: Path) -> None:
    """Python imports a module once: the next run must read the edited code instead."""

    def is_in_project(name: str) -> bool:
        about = getattr(sys.modules[name], "__dict__", {})
        places = [about.get("__file__"), *about.get("__path__", ())]
        return any(str(place).startswith(str(project)) for place in places)

    for name in list(filter(is_in_project, modules)):
        del sys.modules[name]
