"""The lessons as notebooks, in the built site's JupyterLite."""

import json

import pytest
from playwright.sync_api import expect

from petit_agent.language import LANGUAGES
from petit_notebooks.contents import lesson_slugs
from tests.browser.jupyterlite import PANEL, Notebook

VERDICT = "application/vnd.petit-agent.verdict+json"
QUICK = "fr/05-read-file.ipynb"
PATHS = [f"{language}/{slug}.ipynb" for language in LANGUAGES for slug in lesson_slugs()]


def shown(cell, kind):
    return [out["data"][kind] for out in cell["outputs"] if kind in out.get("data", {})]


def run_lesson_with_its_solutions(notebook):
    notebook.page.evaluate(
        f"""for (const {{ model }} of {PANEL}.content.widgets) {{
            const {{ id, solution }} = model.getMetadata("exercise") ?? {{}};
            if (id) model.sharedModel.setSource(`%%check ${{id}}\\n${{solution}}`);
        }}"""
    )
    notebook.command("notebook:clear-all-cell-outputs")
    cells = notebook.run_all()
    for cell in cells:
        errors = [out for out in cell["outputs"] if out["output_type"] == "error"]
        assert cell["execution_count"], cell["id"]
        assert bool(errors) == ("raises-exception" in cell["metadata"].get("tags", [])), errors
        if "exercise" in cell["metadata"]:
            assert shown(cell, VERDICT) == [{"passed": True}], shown(cell, "text/plain")
    return cells


@pytest.mark.full
@pytest.mark.parametrize("path", PATHS)
def test_every_lesson_runs_from_top_to_bottom(page, site_url, path):
    assert run_lesson_with_its_solutions(Notebook(page, site_url, path))


@pytest.mark.full
def test_a_french_lesson_runs_in_a_french_interface(page, site_url, console_errors):
    notebook = Notebook(page, site_url, QUICK)
    expect(page.get_by_role("menuitem", name="Fichier")).to_be_visible()
    cells = run_lesson_with_its_solutions(notebook)
    assert any("exercise" in cell["metadata"] for cell in cells)
    page.wait_for_function("document.querySelector('.jp-RenderedMarkdown img')?.naturalWidth")
    expect(page.locator(".jp-OutputArea .trace").first).to_be_attached()

    output = notebook.run("print('avant'); input('Envoyer ?') + input('Encore ?')")
    for prompt, answer in [("Envoyer ?", "é"), ("Encore ?", "à")]:
        expect(output.locator(".jp-Stdin-prompt").last).to_contain_text(prompt)
        expect(output).to_contain_text("avant")
        output.locator(".jp-Stdin-input").last.fill(answer)
        page.keyboard.press("Enter")
    expect(output).to_contain_text("'éà'")

    notebook.type_in_new_cell("import statistics, petit_agent; petit_agent.Run.__doc__.is")
    page.keyboard.press("Tab")
    expect(page.locator(".jp-Completer:visible")).to_contain_text("isupper")

    notebook.type_in_new_cell("[le mot](../../../fr/glossary.html#tool)")
    notebook.command("notebook:change-cell-to-markdown")
    notebook.command("notebook:run-cell")
    glossary = notebook.follow("le mot")
    expect(glossary).to_have_url(f"{site_url}fr/glossary.html#tool")
    glossary.close()

    scopes = "navigator.serviceWorker.getRegistrations().then((all) => all.map((one) => one.scope))"
    assert page.evaluate(scopes) == [site_url]
    # JupyterLite asks the host for a listing of each folder that Python makes.
    assert [error for error in console_errors if not error.endswith("/all.json)")] == []


@pytest.mark.full
def test_without_a_service_worker_cells_run_and_input_says_why_not(page, new_host, site):
    notebook = Notebook(page, new_host(site).classroom_url, "en/04-loop.ipynb")
    assert run_lesson_with_its_solutions(notebook)
    expect(notebook.run("input()")).to_contain_text("Python cannot wait for the page")


@pytest.mark.full
def test_a_republished_lesson_comes_by_itself_and_copies_stay_apart(
    page, new_host, site, site_copy
):
    host = new_host({"/a/b": site_copy, "/c": site}, max_age=600)
    path = "en/01-llm.ipynb"
    notebook = Notebook(page, host.url, path)
    notebook.type_in_new_cell("my_own_work = 1")
    notebook.wait_until_saved()

    file = site_copy / "lite/files" / path
    published = json.loads(file.read_bytes())
    published["metadata"]["petit_agent"]["revision"] = "newer"
    published["cells"][0]["source"] = "# A newer title"
    file.write_text(json.dumps(published))

    page.reload()
    notebook.expect_text("my_own_work")
    notebook.expect_text("A newer title")

    page.goto(f"{host.origin}/c/lite/tree/index.html")
    page.wait_for_function("window.jupyterapp")
    listed = [entry["path"] for entry in notebook.read("en")]
    listed.remove("en/workspace")
    assert "my_own_work" not in json.dumps(notebook.read(path))
    assert listed == [path for path in PATHS if path.startswith("en/")]
