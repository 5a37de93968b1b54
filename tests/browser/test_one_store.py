"""A lesson's page and its notebook are two views of the same work."""

import json

from playwright.sync_api import expect

from tests.browser.jupyterlite import PANEL, Notebook
from tests.browser.lesson import cell, open_lesson, run, set_source
from tests.browser.scratch_lesson import click, downloaded, expect_source
from tests.browser.test_model_menu import ASK, KEY, choose, trial
from tests.mock_provider import MockProvider

SLUG = "05-read-file"
PATH = f"en/{SLUG}.ipynb"
FILES = """from pathlib import Path
from petit_agent.taught.memory import recall, remember
home = Path('workspace')
"""


def test_work_goes_both_ways_while_both_are_open(new_page, site_url, console_errors):
    page = new_page()
    open_lesson(page, site_url, SLUG)
    first, exercise = page.locator("[data-cell]").first, cell(page, "read-file")
    first_id = first.get_attribute("data-cell")
    in_page = "(home / 'page.txt').write_text('é'); (home / 'notes.txt').unlink()"
    run(first, FILES + in_page)

    notebook = Notebook(page.context.new_page(), site_url, PATH)
    tab = notebook.page
    assert notebook.source(first_id) == FILES + in_page
    expect(tab.locator(".jp-NotebookTrustedStatus")).to_have_text("Trusted")
    tab.get_by_role("link", name="Petit Agent", exact=True).click(trial=True)
    back = tab.get_by_role("link", name="Back to the lesson")
    expect(back).to_have_attribute("href", f"{site_url}en/{SLUG}.html")

    # No cell has run, as after a restart.
    solution = exercise.locator("[data-solution]").text_content()
    notebook.retype("read-file", f"%%check read-file\n{solution}")
    expect(notebook.run_cell("read-file")).to_contain_text("Passed!")
    expect(exercise.get_by_text("Already passed")).to_be_visible()
    expect(page.locator("[data-lesson-done]")).to_be_checked()
    expect_source(exercise, solution)
    notebook.run_cell("start")

    mine = """remember('a', 'notebook'); (home / 'new').mkdir(); log = open(home / 'new/log', 'w')
print('open', file=log, flush=True)
from petit_agent.bridge import call
print((home / 'page.txt').read_text(), (home / 'notes.txt').exists(), *call('passed-code'))"""
    expect(notebook.run(FILES + mine)).to_have_text("é False read-file")
    in_page = "remember('b', 'page'); print((home / 'new/log').read_text())"
    assert run(first, FILES + in_page).strip() == "open"
    expect(notebook.run("print(recall())")).to_have_text("a = notebook b = page")
    assert notebook.source(first_id) == FILES + in_page

    with MockProvider() as server:
        choose(page, "compatible", server.url)
        expect(tab.locator("[data-model-menu]")).to_contain_text("my")
        ask = f"from petit_agent import *; TOOLS = dict(calculate=calculate); {ASK}"
        expect(notebook.run(ask)).to_contain_text("42")
        assert [each.headers["Authorization"] for each in server.requests] == [f"Bearer {KEY}"] * 2
        tab.locator("[data-model-menu]").click()
        assert "works" in trial(tab)
    tab.locator("[name=kind][value=practice]").check()
    click(tab, "Use this model")
    expect(page.locator("[data-model-menu=practice]")).to_be_visible()

    notebook.wait_until_saved()
    tab.evaluate("(path) => jupyterapp.serviceManager.contents.copy(path, '')", PATH)
    tab.close()
    set_source(first, "'later'")
    page.goto(f"{site_url}en/progress.html")
    export = downloaded(page, lambda: click(page, "Export my work")).path()
    assert KEY not in export.read_text("utf-8")
    assert sorted(json.loads(export.read_bytes())["notebooks"]) == [f"{SLUG}.ipynb", PATH]

    elsewhere = new_page()
    elsewhere.goto(f"{site_url}en/progress.html")
    elsewhere.locator("[data-progress-transfer] input").set_input_files(export)
    expect(elsewhere.get_by_text("Import finished")).to_be_visible()
    notebook = Notebook(elsewhere, site_url, PATH)
    expect(elsewhere.get_by_text("comes from an imported file")).to_be_visible()
    assert notebook.source(first_id) == "'later'"
    assert mine in elsewhere.evaluate(f"{PANEL}.model.sharedModel.cells.map(c => c.source).join()")
    copy = json.dumps(notebook.read(f"{SLUG}.ipynb"))
    assert "new/log" in copy and '"trusted"' not in copy
    # JupyterLite asks the host for a listing of each folder.
    assert [error for error in console_errors if not error.endswith("/all.json)")] == []
