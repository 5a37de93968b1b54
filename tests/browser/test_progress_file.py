"""Export, import and clear, on the "my progress" page."""

import base64
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from tests.browser.lesson import press, run, set_source
from tests.browser.scratch_lesson import (
    CELLS,
    Scratch,
    click,
    downloaded,
    expect_source,
    open_files,
    save_data,
    upload,
)

# Readers hold files like this one: never change it. A new version of the format adds a fixture.
VERSION_1 = (Path(__file__).parent / "fixtures/progress-v1.json").read_bytes()
SECTIONS = ["edits", "passed", "quizzes", "done", "places", "files"]
NEW_IN_2 = {"version": 2, "notebooks": {}}
# The file's pass of `read-file` also finishes lesson 5.
IMPORTED = json.loads(VERSION_1) | NEW_IN_2 | {"done": {"01-llm": True, "05-read-file": True}}
EMPTY = {"format": "petit-agent-progress"} | NEW_IN_2 | {name: {} for name in SECTIONS}

seeded = settings(
    max_examples=25,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


class ProgressPage:
    def __init__(self, page, url, folder):
        self.page = page
        self.file = folder / "work.json"
        page.goto(f"{url}en/progress.html")
        self.outcome = page.locator("[data-notice=import]")

    def load(self, content):
        self.file.write_bytes(
            content if isinstance(content, bytes) else json.dumps(content).encode()
        )
        self.page.locator("[data-progress-transfer] input").set_input_files(self.file)
        return self.outcome.inner_text()

    def export(self):
        """The exported work, without the marks that imported code carries."""
        self.page.wait_for_timeout(100)  # Chromium drops downloads beyond ten a second.
        file = downloaded(self.page, lambda: self.press("Export my work"))
        work = json.loads(file.path().read_bytes())
        for record in [*work["edits"].values(), *work["passed"].values()]:
            record.pop("held", None)
        return work

    def clear(self):
        self.press("Clear everything")
        self.press("Yes, clear everything")
        expect(self.page.get_by_text("Everything is cleared.")).to_be_visible()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).press("Enter")


@pytest.fixture
def progress(page, scratch_url, tmp_path):
    return ProgressPage(save_data(page), scratch_url, tmp_path)


def test_version_1_imports_and_its_code_waits_for_the_reader(progress, page, scratch_url):
    assert "Items added: 9" in progress.load(VERSION_1)
    assert progress.export() == IMPORTED
    expect(page.locator("[data-progress-row='01-llm']")).to_contain_text("Done")
    expect(page.locator("[data-notice=orphans]")).to_contain_text("<img src=x")
    expect(page.locator("main img, main b")).to_have_count(0)

    cells = Scratch(page.context.new_page(), scratch_url)
    word, use = cells["setup-word"], cells["use"]
    expect(word).to_contain_text("comes from an imported file")
    assert run(use).strip() == "hello published"
    expect(use).to_contain_text("imported code that you have not run")

    # Neither a keystroke, nor Reset and the editor's undo, amounts to running it.
    word.locator("[data-source]").click()
    cells.page.keyboard.type(" ")
    press(word, "reset")
    word.locator("[data-source]").click()
    cells.page.keyboard.press("ControlOrMeta+z")
    expect(word).to_contain_text("importé")
    assert run(use).strip() == "hello published"
    run(word)
    assert run(use).strip() == "hello importé <b>"

    assert run(use, "open('workspace/mine/été.txt').read()") == r"'été\n'"
    assert run(use, "from petit_agent import bridge\n[*bridge.call('passed-code', None)]") == "[]"
    click(page, "I wrote this code")
    assert run(use) == "['read-file']"


def test_present_work_is_replaced_only_on_request(page, scratch_url, tmp_path):
    set_source(Scratch(save_data(page), scratch_url)["setup-word"], "mine")
    progress = ProgressPage(page, scratch_url, tmp_path)
    assert "en/05-read-file/setup-word" in progress.load(VERSION_1)
    assert progress.export()["edits"]["en/05-read-file/setup-word"]["text"] == "mine"
    click(page, "Replace them with the file's version")
    expect(progress.outcome).to_have_text("Import finished. Items added: 1.")
    assert progress.export()["edits"] == json.loads(VERSION_1)["edits"]


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(progress):
    progress.load(VERSION_1.replace(b"\n", b"\r\n").decode().encode("utf-8-sig"))
    good = EMPTY | {"done": {"02-tool-calling": True}}
    code = {"text": "x" * 3_000_000, "base": ""}
    for content, cause in [
        (VERSION_1[:200], "is cut short"),
        (b"", "not a progress file"),
        (b"null", "not a progress file"),
        (b"[" * 200_000 + b"]" * 200_000, "not a progress file"),
        ({"cells": [], "nbformat": 4}, "not a progress file"),
        (VERSION_1[:200].decode().encode("utf-16"), "is cut short"),
        (b"\x89PNG\r\n\x1a\n", "is not plain text"),
        (b" " * 30_000_001, "the limit is 30 MB"),
        (good | {"version": 3}, "newer version"),
        (good | {"version": "1"}, "damaged, in this part: version"),
        (good | {"edits": []}, "damaged, in this part: edits"),
        (good | {"passed": {"x": {"code": 1}}}, "damaged, in this part: passed.x.code"),
        (good | {"files": {"../startup.py": ""}}, "damaged, in this part: files"),
        (good | {"files": {"a": "@@@@"}}, "damaged, in this part: files.a"),
        (good | {"files": {"a": "AAAA" * 3_400_000}}, "at most 500 files and 10 MB"),
        (good | {"done": {str(n): True for n in range(200_001)}}, "more than 200000"),
        (good | {"notebooks": {"a": {"format": "text"}}}, "in this part: notebooks.a"),
        (good | {"edits": {"en/a/b": code, "en/a/c": code}}, "storage is full"),
    ]:
        message = progress.load(content)
        assert cause in message and "Nothing was changed" in message
    assert progress.export() == IMPORTED


ids = st.sampled_from(["a", "04-loop", "__proto__", "constructor", "x.y_z"])
texts = st.text(max_size=20)
contents = st.none() | st.binary(max_size=20).map(lambda data: base64.b64encode(data).decode())


def records(key_parts, **fields):
    keys = st.tuples(*[ids] * key_parts).map("/".join)
    return st.dictionaries(keys, st.fixed_dictionaries(fields), max_size=3)


works = st.fixed_dictionaries(
    {
        "edits": records(3, text=texts, base=texts),
        "passed": records(1, code=texts),
        "quizzes": records(2, right=st.booleans()),
        "done": st.dictionaries(ids, st.just(True)),
        "files": st.dictionaries(ids | st.sampled_from(["é/ü.txt", "a b"]), contents),
    }
).map(lambda sections: EMPTY | sections)


@seeded
@given(work=works)
@pytest.mark.full
def test_any_work_comes_back_as_it_went_in(progress, work):
    progress.clear()
    assert "Import finished" in progress.load(work)
    assert progress.export() == work


@seeded
@given(start=st.integers(0, len(VERSION_1)), length=st.integers(0, 30), noise=st.binary(max_size=3))
@pytest.mark.full
def test_a_corrupted_file_never_harms_present_work(progress, console_errors, start, length, noise):
    progress.load(VERSION_1)
    before = progress.export()
    message = progress.load(VERSION_1[:start] + noise + VERSION_1[start + length :])
    after = progress.export()
    if "Import finished" in message:
        assert all(before[name].items() <= after[name].items() for name in SECTIONS)
    else:
        assert "Nothing was changed" in message and after == before
    assert not console_errors


@pytest.mark.full
def test_clear_everything_reaches_open_tabs_keys_and_jupyterlite(progress, page, scratch_url):
    notebook = page.context.new_page()
    notebook.goto(f"{scratch_url}lite/notebooks/index.html?path=en/05-read-file.ipynb")
    notebook.locator(".jp-CodeCell .cm-content").first.click()
    notebook.keyboard.insert_text("left_behind")
    notebook.keyboard.press("ControlOrMeta+s")
    notebook.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    assert "left_behind" in page.evaluate(STORED)

    cells = Scratch(page.context.new_page(), scratch_url)
    set_source(cells["free"], "left_behind")
    upload(open_files(cells.page), "left_behind.txt", b"")
    expect(cells.page.get_by_text("was added")).to_be_visible()
    cells.page.evaluate("sessionStorage['petit-agent /a/b/ key'] = 'left_behind'")
    assert "key" not in json.dumps(progress.export())

    # Not saved yet: autosave would store it after the clearing, and Jupyter would ask to stay.
    notebook.keyboard.insert_text("_twice")
    dialogs = []
    notebook.on("dialog", dialogs.append)
    with cells.page.expect_navigation(), notebook.expect_navigation():
        progress.clear()
    expect(notebook.locator(".jp-CodeCell").first).to_contain_text("start_lesson")
    expect(notebook.locator(".jp-Notebook")).not_to_contain_text("left_behind")
    assert not dialogs
    expect_source(cells["free"], CELLS["free"])
    assert "left_behind" not in cells.page.evaluate(STORED)
    assert progress.export() | {"notebooks": {}} == EMPTY


STORED = """async () => {
    const result = request => new Promise(done => request.onsuccess = () => done(request.result));
    const all = [{...localStorage}, {...sessionStorage}];
    for (const {name} of await indexedDB.databases()) {
        const database = await result(indexedDB.open(name));
        for (const store of database.objectStoreNames) {
            const open = () => database.transaction(store).objectStore(store);
            all.push(await result(open().getAll()), await result(open().getAllKeys()));
        }
        database.close();
    }
    return JSON.stringify(all);
}"""
