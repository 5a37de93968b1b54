"""What version 1 left in a browser opens whole.

The fixtures come from a build of version 1, in Chromium: never change them. In lesson 5 the reader
changed the cell `files`, both.txt and a remembered fact in both the page and the notebook. In the
notebook alone they changed the title, the cell `no-tool` and notes.txt, passed the exercise, and
added a cell and raw.bin. They also made Untitled.ipynb.
"""

import base64
import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.jupyterlite import Notebook
from tests.browser.lesson import cell, open_lesson
from tests.browser.scratch_lesson import click, downloaded, expect_source, save_data

FIXTURES = Path(__file__).parent / "fixtures"


def expect_everything(page, site_url):
    open_lesson(save_data(page), site_url, "05-read-file")
    expect_source(cell(page, "no-tool"), "print('changed in the notebook')")
    expect(cell(page, "files")).to_contain_text("remember('place', 'page')")
    expect(page.locator("[data-lesson-done]")).to_be_checked()
    expect(page.get_by_text("The notebook now holds both versions")).to_be_visible()
    expect(page.get_by_text("is kept as both (2).txt")).to_be_visible()

    page.goto(f"{site_url}en/progress.html")
    page.locator("[data-progress-transfer] input").set_input_files(FIXTURES / "exported-v1.json")
    expect(page.locator("[data-notice=import]")).to_have_text("Import finished. Items added: 0.")
    work = json.loads(downloaded(page, lambda: click(page, "Export my work")).path().read_bytes())
    # Cells and samples that the reader left alone are no edits, even if the course has changed.
    assert {key.split("/")[2] for key in work["edits"]} == {"files", "no-tool", "read-file"}
    assert work["passed"] == {
        "read-file": {"code": work["edits"]["en/05-read-file/read-file"]["text"]}
    }
    files = {path: base64.b64decode(content) for path, content in work["files"].items()}
    assert b"placepage" in files.pop("memory/facts.db")
    assert b"placenotebook" in files.pop("memory/facts (2).db")
    assert files == {
        "both.txt": b"page",
        "both (2).txt": b"notebook",
        "notes.txt": b"my notes",
        "page.txt": "é".encode(),
        "raw.bin": b"\x00\xff",
    }
    assert sorted(work["notebooks"]) == ["Untitled.ipynb", "en/05-read-file.ipynb"]

    notebook = Notebook(page, site_url, "en/05-read-file.ipynb")
    sources = json.dumps([each["source"] for each in notebook.cells()])
    for text in "My own title", "('place', 'page')", "changed on both sides", "raw.bin":
        assert sources.count(text) == 1, text
    expect(page.locator(".jp-NotebookTrustedStatus")).to_have_text("Trusted")
    assert "a notebook of my own" in json.dumps(notebook.read("Untitled.ipynb"))


def test_the_page_and_the_notebooks_of_version_1_are_merged(new_page, site_url):
    stored = json.loads((FIXTURES / "storage-v1.json").read_bytes())
    origins = [stored | {"origin": site_url.removesuffix("/a/b/")}]
    expect_everything(new_page(storage_state={"cookies": [], "origins": origins}), site_url)
