"""A downloaded notebook, away from the site."""

import hashlib
import re
import subprocess
import sys
from urllib.parse import unquote
from zipfile import ZipFile

import nbformat
import pytest

from petit_lite.downloads import libraries_of
from petit_notebooks.published import published_notebook
from tests.browser.lesson import open_lesson, press


def download(page, url, slug, language, folder):
    open_lesson(page, url, slug, language)
    with page.expect_download() as started:
        press(page, "download")
    started.value.save_as(folder / f"{slug}.ipynb")
    return folder / f"{slug}.ipynb"


def test_it_knows_the_site_its_wheel_and_its_links(page, site, site_url, tmp_path):
    notebook = nbformat.read(download(page, site_url, "14-agno", "fr", tmp_path), 4)
    nbformat.validate(notebook)
    assert "Colab ne peut pas" in page.locator("[data-notice=notebook]").inner_text()

    [start] = [cell.source for cell in notebook.cells if cell.id == "start"]
    assert f'\nSITE = "{site_url}"\n' in start
    address, digest = re.search(r'WHEEL = "(.+)#sha256=(\w+)"', start).groups()
    wheel = site / unquote(address)
    assert hashlib.sha256(wheel.read_bytes()).hexdigest() == digest
    assert {name.split("/")[0].split("-")[0] for name in ZipFile(wheel).namelist()} == {
        "petit_agent"
    }

    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\((?!data:|https:)([^)#]+)", prose)
    assert f"{site_url}fr/13-sdks.html" in links
    assert all(link.startswith(site_url) for link in links)
    assert all((site / link.removeprefix(site_url)).is_file() for link in links)


@pytest.mark.parametrize(
    ("slug", "libraries"),
    [
        ("04-loop", ""),
        ("13-sdks", "anthropic openai"),
        ("14-agno", "agno anthropic openai sqlalchemy"),
        ("16-structured-output", "anthropic openai pydantic"),
        ("20-coding-agent", "pytest"),
    ],
)
def test_a_lesson_installs_only_the_libraries_that_it_needs(slug, libraries):
    pins = libraries_of(published_notebook(slug, "en"))
    assert [pin.partition("==")[0] for pin in pins if "==" in pin] == libraries.split()


@pytest.mark.full
def test_it_runs_in_a_new_environment_or_says_why_not(page, site_copy, new_host, tmp_path):
    host, programs = new_host(site_copy), tmp_path / "venv" / "bin"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "-q", "ipykernel", "nbclient"], check=True)

    def failure(notebook):
        command = [programs / "jupyter-execute", notebook]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        # The last lines are the error itself: earlier ones quote the cell, messages and all.
        return done.stderr.strip().splitlines()[-1] if done.returncode else ""

    loop = download(page, host.url, "04-loop", "fr", tmp_path)
    agno = download(page, host.url, "14-agno", "en", tmp_path)
    assert "does not know the course's address" in failure(site_copy / "en" / "04-loop.ipynb")
    [wheel] = site_copy.glob("wheel/*.whl")
    published = wheel.read_bytes()
    wheel.write_bytes(published + b"\0")
    assert "télécharge à nouveau" in failure(loop)
    wheel.unlink()
    assert "download the notebook again" in failure(agno)

    wheel.write_bytes(published)
    assert failure(loop) == ""
    # Once installed, the course no longer needs the site.
    wheel.unlink()
    assert failure(agno) == ""
    assert failure(download(page, host.url, "20-coding-agent", "en", tmp_path)) == ""
