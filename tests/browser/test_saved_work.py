"""Edits and progress survive reloads, other tabs and updates of the site."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lesson import check, open_lesson, press, run, set_source
from tests.browser.scratch_lesson import (
    CELLS,
    SLUG,
    Scratch,
    click,
    downloaded,
    expect_source,
    save_data,
    write_cells,
)

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }});
}"""
FILL_STORAGE = """for (let size = 2 ** 22, key = 0; size >= 1; ) {
    try { localStorage.setItem(key++, "x".repeat(size)) } catch { size /= 2 }
}"""


def test_edits_survive_a_reload_and_a_second_tab(page, scratch_url):
    first = Scratch(save_data(page), scratch_url)
    second = Scratch(page.context.new_page(), scratch_url)
    first["free"].locator("[data-source]").click()
    page.keyboard.type(" # one")
    page.reload()
    expect_source(first["free"], "print('free') # one")
    expect_source(second["free"], "print('free') # one")

    set_source(second["other"], "two")
    set_source(first["top"], "three")
    second.page.reload()
    for cells in (first, second):
        expect_source(cells["other"], "two")
        expect_source(cells["top"], "three")
    expect_source(Scratch(page, scratch_url, "fr")["top"], CELLS["top"])


def test_two_copies_on_one_origin_keep_their_work_apart(page, scratch_site, new_host):
    host = new_host({"/a/b": scratch_site, "/a": scratch_site})
    set_source(Scratch(save_data(page), host.url)["free"], "mine")
    expect_source(Scratch(page, f"{host.origin}/a/")["free"], CELLS["free"])
    page.goto(f"{host.origin}/a/en/progress.html")
    click(page, "Clear everything")
    click(page, "Yes, clear everything")
    expect(page.get_by_text("Everything is cleared.")).to_be_visible()
    expect_source(Scratch(page, host.url)["free"], "mine")


def test_an_update_keeps_edits_and_offers_the_new_version(page, site, site_copy, new_host):
    write_cells(site, site_copy, CELLS)
    cells = Scratch(save_data(page), new_host(site_copy).url)
    for name in ["top", "use", "free", "other"]:
        set_source(cells[name], f"my {name}")

    update = {"inserted": "new", "top": "top 2", "use": "use 2", "free": CELLS["free"]}
    write_cells(site, site_copy, update)
    page.reload()
    expect_source(cells["inserted"], "new")
    expect_source(cells["free"], "my free")
    expect(cells["free"].locator(".notice")).to_have_count(0)
    expect_source(cells["top"], "my top")
    click(cells["top"], "Take the new version")
    click(cells["use"], "Keep mine")

    page.reload()
    expect_source(cells["top"], "top 2")
    expect_source(cells["use"], "my use")
    expect(page.locator("[data-notice=updated]")).to_have_count(0)
    page.get_by_text("See your code").click()
    expect(page.get_by_text("my other")).to_be_visible()
    click(page, "Discard")
    expect(page.locator("[data-notice=orphans]")).to_have_count(0)


def test_progress_shows_in_the_contents_and_on_the_home_page(page, site_url):
    open_lesson(page, site_url, SLUG)
    link = page.locator(f'a[data-lesson="{SLUG}"]').first
    expect(link).to_have_attribute("data-progress", "started")
    solved = {}
    for exercise in page.locator("[data-exercise]").all():
        solution = f"{exercise.locator('[data-solution]').text_content()}\n# mine"
        assert check(exercise, solution) == "passed"
        solved[exercise.get_attribute("data-exercise")] = solution
    expect(link).to_have_attribute("data-progress", "done")
    page.locator("[data-quiz] .right summary").first.click()
    quizzes = page.locator("[data-quiz]").count()

    assert check(exercise, "pass") == "failed"
    ask = "import json, petit_agent.bridge as b\nprint(json.dumps(b.call('passed-code', None)))"
    assert json.loads(run(exercise, ask)) == solved

    page.locator("[data-lesson-done]").uncheck()
    cell_anchor = exercise.get_attribute("id")
    page.goto(f"{site_url}fr/index.html")
    page.locator("[data-resume] a").click()
    expect(page).to_have_url(f"{site_url}fr/{SLUG}.html#{cell_anchor}")
    expect(exercise.locator(".passed-badge")).to_be_visible()
    expect(page.locator("[data-quiz] .passed-badge:visible")).to_have_count(1)
    page.goto(f"{site_url}fr/progress.html")
    row = page.locator(f'[data-progress-row="{SLUG}"] td')
    expect(row).to_have_text([f"{len(solved)}/{len(solved)}", f"1/{quizzes}", "Commencé"])
    expect(page.locator(f'[data-progress-row="{SLUG}"] th')).to_contain_text("5 ")
    expect(page.locator("[data-progress-next] a")).to_contain_text("leçon 5")


def test_the_notebook_downloads_with_the_edits(page, site, site_url):
    open_lesson(save_data(page), site_url, SLUG, "fr")
    plain = page.locator("[data-cell]:not([data-exercise])").first
    exercise = page.locator("[data-exercise]").first
    set_source(plain, "print('é')")
    set_source(exercise, "answer = 42")
    file = downloaded(page, lambda: press(page.locator("[data-toolbar]"), "download"))

    mine, published = (nbformat.read(at, 4) for at in [file.path(), site / f"fr/{SLUG}.ipynb"])
    nbformat.validate(mine)
    both = zip(mine.cells, published.cells, strict=True)
    pairs = [(cell, old) for cell, old in both if "outputs" in cell and cell.id != "start"]
    exercise_id = exercise.get_attribute("data-exercise")
    assert {cell.id: (cell.source, cell.outputs) for cell, old in pairs if cell != old} == {
        plain.get_attribute("data-cell"): ("print('é')", []),
        exercise_id: (f"%%check {exercise_id}\nanswer = 42", []),
    }


@pytest.mark.parametrize(
    ("script", "cause"),
    [(BLOCK_STORAGE, "blocks storage"), (FILL_STORAGE, "storage is full")],
    ids=["blocked", "full"],
)
@pytest.mark.full
def test_without_storage_everything_runs_and_the_page_says_why(
    new_page, scratch_url, console_errors, script, cause
):
    page = new_page(service_workers="block")
    page.add_init_script(script)
    cells = Scratch(page, scratch_url)
    set_source(cells["setup-word"], "word = 'unsaved'")
    expect(cells["setup-word"]).to_contain_text(cause)
    assert run(cells["use"], "open('workspace/x', 'w').close(); greet()") == "'hello unsaved'"
    solution = cells.exercise.locator("[data-solution]").text_content()
    assert check(cells.exercise, solution) == "passed"
    assert not console_errors
