"""Choose a model file in a lesson page, as a reader does, and run the scored cases there."""

import json
import tempfile
from itertools import groupby
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from petit_build.paths import ROOT
from tests.browser import lesson
from tests.browser.chromium import launch_options
from tests.browser.hosts import SUB_PATH, StaticHost

SLOW_MS = 30 * 60_000


def open_panel(page, model):
    page.locator("[data-model-menu]").click()
    dialog = page.locator("[data-model-dialog]")
    dialog.locator("input[value=page]").check()
    dialog.locator("#local-model").select_option(model)
    return dialog


def use_model(dialog):
    expect(dialog.locator("[data-local=remove]")).to_be_visible(timeout=SLOW_MS)
    expect(dialog.locator("progress")).to_be_hidden(timeout=SLOW_MS)
    dialog.locator("button.primary").click()
    expect(dialog).to_be_hidden(timeout=SLOW_MS)


def use_file(page, weights):
    dialog = open_panel(page, "file")
    dialog.locator("input[type=file]").set_input_files(weights)
    use_model(dialog)


def run_slowly(cell, source=None):
    if source is not None:
        lesson.set_source(cell, source)
    lesson.press(cell, "run")
    expect(cell.locator("[data-action=stop]")).to_be_hidden(timeout=SLOW_MS)
    assert lesson.wait(cell) == "done", lesson.output(cell)
    return cell.locator(".output-text").first.inner_text()


def scores_in_page(weights, cases):
    scorer = Path(__file__).with_name("cases.py").read_text(encoding="utf-8")
    host = StaticHost({SUB_PATH: ROOT / "_site"})
    with sync_playwright() as playwright:
        for language, group in groupby(cases, lambda case: case[0]):
            # A profile on disk: a private one keeps its files in memory, up to a small quota.
            with (
                tempfile.TemporaryDirectory() as profile,
                playwright.chromium.launch_persistent_context(profile, **launch_options()) as tabs,
            ):
                page = tabs.new_page()
                cell = lesson.open_lesson(page, host.url, "04-loop", language).nth(1)
                use_file(page, weights)
                run_slowly(cell, f"exec({scorer!r}); import json; print()")
                for case in group:
                    code = f"print(json.dumps(score(get_model(), {case!r})))"
                    yield json.loads(run_slowly(cell, code))
    host.stop()
