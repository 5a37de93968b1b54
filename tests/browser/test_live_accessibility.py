"""axe on the states that running a lesson from top to bottom never shows."""

from playwright.sync_api import expect

from tests.browser.accessibility import axe_violations, sideways_scroll
from tests.browser.lesson import check, press, run, set_source
from tests.browser.scratch_lesson import Scratch, click, open_files, upload
from tests.browser.test_progress_file import VERSION_1


def assert_accessible(page):
    for theme in ["light", "dark"]:
        page.emulate_media(color_scheme=theme)
        assert axe_violations(page) == []
    assert sideways_scroll(page) == 0


def test_messages_questions_and_panels_are_accessible(new_page, scratch_url, console_errors):
    page = new_page(viewport={"width": 375, "height": 667}, reduced_motion="reduce")
    page.goto(f"{scratch_url}en/progress.html")
    upload(page.locator("[data-progress-transfer]"), "work.json", VERSION_1)
    page.get_by_text("See the imported code").click()
    click(page, "Clear everything")
    assert_accessible(page)

    cells = Scratch(page, scratch_url)
    run(cells["top"], f"print('wide' * 99)\nmisspelt  # {'wide' * 30}")
    check(cells.exercise)
    press(cells.exercise, "hint")
    press(cells.exercise, "solution")
    set_source(cells["free"], "input('Your name?')")
    press(cells["free"], "run")
    expect(cells["free"].locator("[data-stdin]")).to_be_focused()
    press(cells["other"], "run")
    assert_accessible(page)

    panel = open_files(page)
    panel.get_by_text("config.json").click()
    upload(panel, "picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    expect(panel).to_contain_text("is not plain text")
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(cells.toolbar.locator("[data-action=files]")).to_be_focused()

    page.click("[data-theme-switch]")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    page.click("[data-open-search]")
    page.get_by_role("searchbox").fill("dispatcher")
    expect(page.locator("[data-search] li").first).to_be_visible()
    assert console_errors == []
