"""Whatever is missing, `make` and `petit-agent` say what to do in one line, before any work."""

import os
import shutil
import subprocess
import sys

import pytest

from petit_build.paths import LITE, NOTEBOOKS, ROOT
from petit_build.prerequisites import listen
from petit_lite.cli import main


@pytest.fixture
def busy_port():
    with listen("127.0.0.1", 0) as listener:
        yield listener.getsockname()[1]


@pytest.fixture
def make(tmp_path):
    """Run make in a checkout with nothing installed, with only the given programs on PATH."""
    for name in ("Makefile", "pyproject.toml", "requirements.lock", "lite"):
        (tmp_path / name).symlink_to(ROOT / name)
    (tmp_path / "bin").mkdir()

    def run(*arguments, **programs):
        working = {"python3": f'exec "{sys.executable}" "$@"', "node": "echo v22.1.0", "npm": ":"}
        for name, script in (working | programs).items():
            if script:
                (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
                (tmp_path / "bin" / name).chmod(0o755)
        command = [shutil.which("make"), *arguments]
        environment = {"PATH": str(tmp_path / "bin")}
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode and not (tmp_path / ".venv").exists()
        [line] = [line for line in done.stderr.splitlines() if not line.startswith("make")]
        return line

    return run


@pytest.mark.parametrize("target", ["serve", "test"])
@pytest.mark.parametrize(
    ("programs", "advice"),
    [
        ({"python3": None}, "Python 3.11 or newer is needed"),
        ({"python3": 'case "$2" in *ensurepip*) exit 1;; esac'}, "apt install python3-venv"),
        ({"node": None}, "needs node"),
        ({"npm": None}, "needs npm"),
        ({"node": "echo v18.19.0"}, "v18.19.0 is too old"),
    ],
)
def test_make_names_the_missing_prerequisite(make, target, programs, advice):
    assert advice in make(target, **programs)


def test_make_finds_a_newer_python_and_reports_a_busy_port(make, busy_port):
    pythons = {"python3": "exit 1", "python3.12": f'exec "{sys.executable}" "$@"'}
    assert f"make serve PORT={busy_port + 1}" in make("serve", f"PORT={busy_port}", **pythons)


def test_the_command_refuses_in_one_line(tmp_path, busy_port, capsys):
    (tmp_path / "file").touch()
    for arguments, advice in [
        (["serve", "--port", busy_port], f"--port {busy_port + 1}"),
        (["serve", tmp_path, "--port", 0], "is not a built site"),
        (["build", tmp_path / "file"], "is a file"),
        (["build", tmp_path / "file" / "site"], "Not a directory"),
        (["build", ROOT], "holds the course's sources"),
        (["build", LITE / "site"], "holds the course's sources"),
    ]:
        assert main(list(map(str, arguments))) == 1
        [line] = capsys.readouterr().err.splitlines()
        assert advice in line


def test_without_the_extra_the_command_says_what_to_install(tmp_path):
    standard_library_only = [sys.executable, "-S", "-m", "petit_lite", "build", tmp_path]
    environment = os.environ | {"PYTHONPATH": f"{LITE}{os.pathsep}{NOTEBOOKS}"}
    done = subprocess.run(standard_library_only, env=environment, capture_output=True, text=True)
    [line] = done.stderr.splitlines()
    assert 'pip install ".[site]"' in line
