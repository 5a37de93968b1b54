"""The project as others install and publish it: new environments, outside the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from uv import find_uv_bin

from petit_build.cache import fingerprint
from petit_build.paths import ROOT
from petit_lite.output import files_in
from tests.browser import lesson
from tests.browser.test_published_site import serving
from tests.programs import conda_program

pytestmark = pytest.mark.full


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command beside a new environment, which comes first on PATH, with an empty cache."""
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path / "venv" / "bin"), prepend=os.pathsep)
    monkeypatch.setenv("PETIT_AGENT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("PYTHONPATH", raising=False)

    def run(*command, status=0):
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    yield run
    shutil.rmtree(tmp_path)


def test_a_wheel_with_the_extra_builds_and_serves_the_course(run, tmp_path, site, page):
    run(find_uv_bin(), "build", ROOT, "--out-dir", "dist")
    [wheel] = tmp_path.glob("dist/*.whl")
    run("pip", "install", f"{wheel}[site]")
    installed = sorted(tmp_path.glob("venv/lib/*/site-packages/petit_*"))
    before = fingerprint(installed)

    assert "Building the book" in run("petit-agent", "build", "my site")
    assert "Nothing has changed" in run("petit-agent", "build", "my site")
    assert fingerprint(installed) == before
    for folder in ("en", "fr", "theme", "lite/files"):
        assert files_in(tmp_path / "my site" / folder).keys() == files_in(site / folder).keys()

    with serving("petit-agent", "serve", "--port", "0") as url:
        cells = lesson.open_lesson(page, url, "04-loop", "fr")
        assert lesson.run(cells.first, "print(6 * 7)").strip() == "42"


def test_without_the_extra_it_stands_alone_and_runs_a_downloaded_notebook(run, tmp_path, site):
    before = set(tmp_path.glob("venv/lib/*/site-packages/*"))
    run("pip", "install", f"git+{ROOT.as_uri()}")
    added = set(tmp_path.glob("venv/lib/*/site-packages/*")) - before
    assert added and all(path.name.startswith("petit_") for path in added)
    assert "build" in run("petit-agent", "--help")
    assert "[site]" in run("petit-agent", "serve", status=1)

    run("pip", "install", "ipykernel", "nbclient")
    notebook = shutil.copy(site / "fr" / "05-read-file.ipynb", tmp_path)
    run("jupyter", "execute", notebook)
    assert any((tmp_path / "workspace").iterdir())


def test_the_workflows_pass_actionlint():
    workflows = sorted(ROOT.glob(".github/workflows/*.yml"))
    assert workflows
    subprocess.run([conda_program("actionlint", "actionlint"), *workflows], check=True)
