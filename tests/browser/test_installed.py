"""The project as others install and publish it: new environments, outside the checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from uv import find_uv_bin

from petit_build.cache import fingerprint
from petit_build.paths import ROOT
from petit_lite.output import files_in
from tests.browser import hand_ins, lesson
from tests.browser.accessibility import axe_violations, sideways_scroll
from tests.browser.jupyterlite import Notebook
from tests.browser.test_book_files import dead_links, read_pages
from tests.browser.test_published_site import serving
from tests.browser.test_question_box import ask, links
from tests.course.own_course import SPANISH, add_french_lesson, edit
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


def test_a_teacher_makes_a_course_and_adds_a_language(run, tmp_path, new_page, monkeypatch):
    """The steps of book/docs/own-course.md."""
    monkeypatch.delenv("PETIT_AGENT_CACHE")  # The test above has built from an empty one.
    run(find_uv_bin(), "build", "--wheel", ROOT, "--out-dir", "dist")
    [wheel] = tmp_path.glob("dist/*.whl")
    run(find_uv_bin(), "pip", "install", "--python", "venv", f"{wheel}[site]")
    installed = sorted(tmp_path.glob("venv/lib/*/site-packages/petit_*"))
    before, course = fingerprint(installed), tmp_path / "my course"

    def petit_agent(*arguments, status=0):
        return run("petit-agent", *arguments, "--course", "my course", status=status)

    run("petit-agent", "new", "my course")
    edit(course / "_config.yml", "My course on agents", "Agents & <b>us</b>, for the first year")
    edit(course / "_config.yml", '""', "The computing department")
    add_french_lesson(course)
    assert "passed fr/word-count" in petit_agent("test")
    petit_agent("translate", "es", "--prepare")
    shutil.copytree(SPANISH, course / "locales/es", dirs_exist_ok=True)
    assert "01-llm.po" in petit_agent("translate", "es", status=1)
    pack = '"jupyterlab-language-pack-es-ES"\ndecimal'
    edit(course / "locales/es/language.toml", '""\ndecimal', pack)
    edit(course / "_config.yml", "[en, fr]", "[fr, en, es]")

    line = edit(course / "lessons/word-count.md", "## Exercise", "#### Exercise")
    assert f"word-count.md:{line}: " in petit_agent("build", "site", status=1)
    edit(course / "lessons/word-count.md", "#### Exercise", "## Exercise")
    petit_agent("build", "site")
    site = tmp_path / "site"
    assert fingerprint(installed) == before
    assert dead_links(site, read_pages(site, ["fr", "en", "es"])) == []
    listed = json.loads((site / "lite/api/contents/es/all.json").read_bytes())["content"]
    assert len(listed) == 7 and "07-guardrails" not in (site / "en/search.json").read_text("utf-8")

    with serving("petit-agent", "serve", "--course", "my course", "--port", "0") as url:
        see_the_course(new_page(locale="de"), url)


def see_the_course(page, url):
    page.goto(url)
    expect(page.locator("[data-byline]")).to_contain_text("<b>us</b>, for the first year · The")
    assert page.url.endswith("fr/index.html")

    lesson.open_lesson(page, url, "word-count", "fr")
    exercise, answer = lesson.cell(page, "count-words"), "def count_words(t): return len(t.split())"
    assert lesson.check(exercise, answer.replace("split()", "split(' ')")) == "failed"
    assert "Plusieurs espaces" in lesson.output(exercise)
    assert lesson.check(exercise, answer) == "passed"
    assert links(ask(page, "C'est quoi, le zinzolin ?"))[0].startswith("zinzolin.html")
    expect(page.locator("[data-language-note]")).to_have_count(0)
    page.goto(f"{url}fr/progress.html")
    expect(page.locator("[data-progress-row]")).to_have_count(7)
    expect(page.locator("[data-progress-row=word-count]")).to_contain_text("A Un outil")

    page.goto(f"{url}fr/class.html")
    claims = {"right.json": answer, "wrong.json": "pass"}
    hand_ins.give(
        page, *(hand_ins.hand_in(it, passed={"count-words": claims[it]}) for it in claims)
    )
    hand_ins.wait_for_report(page)
    assert [row["count-words"] for row in hand_ins.downloaded_rows(page)] == ["passed", "failed"]

    page.set_viewport_size({"width": 375, "height": 700})
    cells = lesson.open_lesson(page, url, "word-count", "es")
    expect(page.locator("h1")).to_have_text("Una herramienta que cuenta")
    expect(page.locator("[data-action=run-all]")).to_have_text("Ejecutar todo")
    expect(page.locator("[data-language-note]")).to_contain_text("Some passages")
    assert "three" in lesson.run(cells.first)
    assert not sideways_scroll(page) and axe_violations(page) == []
    assert links(ask(page, "What is a token?"))

    page.set_viewport_size({"width": 1280, "height": 800})
    notebook = Notebook(page, url, "es/word-count.ipynb")
    expect(page.get_by_role("menuitem", name="Archivo")).to_be_visible()
    notebook.run_all()
    expect(
        notebook.run(f"%%check count-words\n{answer}").locator(".verdict-passed")
    ).to_be_visible()


def test_without_the_extra_it_stands_alone_and_runs_a_downloaded_notebook(run, tmp_path, site):
    before = set(tmp_path.glob("venv/lib/*/site-packages/*"))
    run("pip", "install", f"git+{ROOT.as_uri()}")
    added = set(tmp_path.glob("venv/lib/*/site-packages/*")) - before
    assert added and all(path.name.startswith(("petit_", "snowballstemmer")) for path in added)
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
