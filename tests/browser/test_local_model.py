"""The in-page model on the real wllama: a toy GGUF file here, real weights under `full`."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from petit_agent.providers.table import WEIGHTS
from tests.browser import lesson
from tests.browser.accessibility import axe_violations
from tests.browser.hosts import SUB_PATH
from tests.browser.jupyterlite import Notebook
from tests.browser.scratch_lesson import Scratch, click, isolate, upload
from tests.real_model.in_page import open_panel, run_slowly, use_file, use_model
from tests.real_model.toy import toy_gguf
from tests.real_model.weights import gguf_file

ALPHABET = "print(*(token.text for token in get_model().write('w')))"
IMPORTS = "from petit_agent import describe_tools, get_model\n"
CALL = """from typing import Literal
def météo(city: Literal['Orléans "sud"'], days: Literal[3]): ...
reply = get_model()([{"role": "user", "content": "?"}], describe_tools({"météo": météo}))
print(reply["tool_calls"][0]["function"])"""


@pytest.fixture
def toy(tmp_path):
    (tmp_path / "hub").mkdir()
    return toy_gguf(tmp_path / "hub" / "toy.gguf")


def download_from(dialog, address):
    """A loopback host stands in for the Hugging Face hub."""
    option = dialog.locator("option[value=granite]")
    option.evaluate("(option, address) => { option.dataset.address = address }", address)
    dialog.locator("[data-local=download]").click()


def test_download_run_stop_and_remove(page, new_host, scratch_site, toy, console_errors):
    host = new_host({SUB_PATH: scratch_site, "/hub": toy.parent})
    scratch = Scratch(page, host.url)
    dialog = open_panel(page, "granite")
    status = dialog.locator("[data-local=status]")
    expect(dialog.get_by_role("button", name="Download (378.2 MB)")).to_be_visible()
    click(dialog, "Use this model")
    expect(status).to_have_text("Download the model first.")
    download_from(dialog, f"{host.origin}/hub/toy.gguf")
    expect(status).to_contain_text("Granite 4.0 350M is on this device")
    assert axe_violations(page) == []
    assert not [path for path in host.requests if "wllama" in path]
    use_model(dialog)

    cell = scratch["free"]
    assert lesson.run(cell, IMPORTS + ALPHABET).split() == ["x", "y", "z"]
    shown = lesson.run(cell, CALL)
    arguments = json.dumps({"city": 'Orléans "sud"', "days": 3}, ensure_ascii=False)
    assert str({"name": "météo", "arguments": arguments}) in shown
    assert "Granite 4.0 350M (in this page)" in shown
    assert "too long for this model" in lesson.run(cell, "get_model().write('a' * 5000)")

    lesson.set_source(cell, "while True: get_model().write('a', 26)")
    lesson.press(cell, "run")
    above_output = "document.querySelector('.model-activity:has(+ [data-output]) .model-tokens')"
    page.wait_for_function(f"{above_output}?.textContent.startsWith('bc')")
    lesson.press(cell, "stop")
    expect(page.locator("[data-model-activity]")).to_have_count(0)
    page.reload()
    assert lesson.run(cell, IMPORTS + ALPHABET).split() == ["x", "y", "z"]
    assert host.requests.count("/hub/toy.gguf") == 1

    click(open_panel(page, "granite"), "Remove from this device")
    expect(dialog.locator("[data-local=download]")).to_be_focused()
    click(dialog, "Cancel")
    assert "is not on this device" in lesson.run(cell)
    assert console_errors == []


@pytest.mark.full
def test_bad_files_failed_downloads_and_clearing(page, scratch_url, toy):
    Scratch(page, scratch_url, "fr")
    dialog = open_panel(page, "granite")
    status = dialog.locator("[data-local=status]")
    download_from(dialog, scratch_url + "index.html")
    expect(status).to_contain_text("a échoué")

    page.context.route("**/endless.gguf", lambda route: None)
    download_from(dialog, "http://127.0.0.1:9/endless.gguf")
    expect(dialog.locator("progress")).to_be_visible()
    click(dialog, "Arrêter")
    expect(dialog.locator("[data-local=download]")).to_be_focused()
    expect(status).to_be_empty()

    dialog.locator("#local-model").select_option("file")
    for content in b"", b"%PDF-1.7":
        name = f"<b>{len(content)}.gguf"
        upload(dialog, name, content)
        expect(status).to_contain_text(f"{name} n'est pas un modèle au format GGUF.")
    upload(dialog, "cut.gguf", toy.read_bytes()[:20_000])
    expect(status).to_contain_text("cut.gguf est sur cet appareil")
    dialog.locator("button.primary").click()
    expect(status).to_contain_text("Impossible de charger cut.gguf")

    progress = page.context.new_page()
    progress.goto(f"{scratch_url}en/progress.html")
    with page.expect_navigation():
        click(progress, "Clear everything")
        click(progress, "Yes, clear everything")
    dialog = open_panel(page, "file")
    dialog.locator("button.primary").click()
    expect(status).to_have_text("Choisis d'abord un fichier.")


@pytest.mark.full
def test_the_engine_fails_to_download_then_arrives(page, new_host, scratch_site, toy):
    host = new_host(scratch_site)
    host.failing = {wasm.name for wasm in scratch_site.glob("assets/wllama-*.wasm")}
    Scratch(page, host.url)
    dialog = open_panel(page, "file")
    upload(dialog, "toy.gguf", toy.read_bytes())
    expect(dialog).to_contain_text("toy.gguf is on this device")
    click(dialog, "Use this model")
    expect(dialog).to_contain_text("toy.gguf could not be loaded")
    host.failing = set()
    use_model(dialog)


@pytest.mark.full
@pytest.mark.parametrize("lacking", ["JSPI", "a secure context"])
def test_other_browsers_and_networks(page, new_host, scratch_site, toy, lacking):
    host = new_host(scratch_site)
    scratch = Scratch(page, host.url if lacking == "JSPI" else host.classroom_url)
    if lacking == "JSPI":  # As in Safari, which needs wllama's other build.
        page.evaluate("delete WebAssembly.Suspending")
    use_file(page, toy)
    assert lesson.run(scratch["free"], IMPORTS + ALPHABET).split() == ["x", "y", "z"]
    [fetched] = {path for path in host.requests if "wllama" in path and path.endswith(".wasm")}
    largest = max(scratch_site.glob("assets/wllama-*.wasm"), key=lambda file: file.stat().st_size)
    assert fetched.endswith(largest.name) == (lacking == "JSPI")


@pytest.mark.full
def test_the_model_has_threads_once_the_page_is_isolated(page, scratch_url, toy):
    page.add_init_script("Object.defineProperty(navigator, 'hardwareConcurrency', {value: 4})")
    scratch = Scratch(isolate(page, scratch_url), scratch_url)
    use_file(page, toy)
    assert lesson.run(scratch["free"], IMPORTS + ALPHABET).split() == ["x", "y", "z"]
    assert len([worker for worker in page.workers if worker.url.startswith("blob:")]) > 1


@pytest.mark.full
def test_the_model_chosen_in_a_lesson_answers_in_its_notebook(page, site_url, toy, console_errors):
    lesson.open_lesson(page, site_url, "04-loop")
    use_file(page, toy)
    notebook = Notebook(page, site_url, "en/04-loop.ipynb")
    expect(page.locator("[data-model-menu]")).to_contain_text("toy.gguf")
    expect(notebook.run(IMPORTS + ALPHABET)).to_contain_text("x y z")
    output = notebook.run(CALL)
    expect(output).to_contain_text("'name': 'météo'")
    expect(output).to_contain_text("toy.gguf (in this page)")

    output = notebook.run("while True: get_model().write('a', 26)")
    activity = page.locator("[data-course-bar] [data-model-activity]")
    expect(activity).to_contain_text("toy.gguf")
    notebook.command("notebook:interrupt-kernel")
    expect(output).to_contain_text("KeyboardInterrupt")
    expect(activity).to_have_count(0)
    expect(notebook.run(ALPHABET)).to_contain_text("x y z")
    assert console_errors == []


@pytest.mark.full
def test_lesson_04_runs_on_the_real_model(page, new_host, site, tmp_path):
    (tmp_path / "hub").mkdir()
    shutil.copy(gguf_file("granite"), tmp_path / "hub")
    host = new_host({SUB_PATH: site, "/hub": tmp_path / "hub"})
    lesson.open_lesson(page, host.url, "04-loop")
    dialog = open_panel(page, "granite")
    download_from(dialog, f"{host.origin}/hub/{gguf_file('granite').name}")
    use_model(dialog)
    for cell_id, result in {"two-questions": "4", "chain": "100", "whole-agent": "6050"}.items():
        cell = lesson.cell(page, cell_id)
        assert result in run_slowly(cell).replace(",", "").replace(".", " ").split()
        assert f"{WEIGHTS['granite'].name} (in this page)" in lesson.output(cell)
        assert "calculate" in lesson.output(cell)
