"""The editor under a keyboard and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.lesson import output, press, set_source, wait
from tests.browser.scratch_lesson import Scratch, click, expect_source, save_data

PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
BOXES = """() => [...document.querySelectorAll("[data-source]")].map(source => {
    const {x, y, width, height} = source.getBoundingClientRect();
    return [x, y + scrollY, width, height].map(Math.round);
})"""


def test_keyboard_alone(page, scratch_url):
    cell = Scratch(save_data(page), scratch_url)["free"]
    editor, run_button = cell.locator(".cm-content"), cell.locator("[data-action=run]")
    keys = page.keyboard

    run_button.focus()
    keys.press("Shift+Tab")
    expect(editor).to_be_focused()
    expect(editor).to_have_accessible_description(
        "Shift+Enter runs. Esc, then Tab, leaves the editor."
    )
    expect(cell.get_by_text("Esc, then Tab")).to_be_visible()
    keys.press("Tab")
    expect(run_button).to_be_focused()

    keys.press("Shift+Tab")
    keys.press("ControlOrMeta+a")
    keys.type("if True:\nx = 1\n")
    keys.press("Tab")
    keys.type("y")
    assert cell.locator(".cm-line").all_text_contents() == ["if True:", "    x = 1", "        y"]
    keys.press("Shift+Tab")
    assert cell.locator(".cm-line").last.text_content() == "    y"
    keys.press("Escape")
    keys.press("Tab")
    expect(run_button).to_be_focused()


def test_reset_restores_one_cell_and_can_be_undone(page, scratch_url):
    cells = Scratch(save_data(page), scratch_url)
    set_source(cells["other"], "kept")
    set_source(cells["free"], "broken(")
    press(cells["free"], "reset")
    expect_source(cells["free"], "print('free')")
    click(cells["free"], "Undo")
    expect_source(cells["free"], "broken(")
    page.reload()
    expect_source(cells["free"], "broken(")
    press(cells["free"], "reset")
    page.reload()
    expect_source(cells["free"], "print('free')")
    expect_source(cells["other"], "kept")


def test_hints_come_one_at_a_time(page, site_url):
    exercise = Scratch(save_data(page), site_url).exercise
    for shown in range(exercise.locator("[data-hint]").count()):
        expect(exercise.locator("[data-hint]:visible")).to_have_count(shown)
        press(exercise, "hint")
    expect(exercise.locator("[data-hint]").last).to_be_visible()
    expect(exercise.locator("[data-action=hint]")).to_be_disabled()
    expect(exercise.locator("[data-solution]")).to_be_hidden()
    press(exercise, "solution")
    expect(exercise.locator("[data-solution]")).to_be_visible()
    expect(exercise.locator("[data-solution-panel] ~ [data-output]")).to_be_attached()


@pytest.mark.full
def test_nothing_moves_when_cells_come_alive(new_page, site_url):
    for device in [{}, PHONE]:
        boxes = []
        for has_script in [False, True]:
            page = save_data(new_page(service_workers="block", **device))
            if not has_script:
                page.route("**/assets/page-*.js", lambda route: route.abort())
            page.goto(f"{site_url}fr/04-loop.html")
            page.evaluate("document.fonts.ready")
            cells = page.locator("[data-cell]").count()
            expect(page.locator(".cm-editor")).to_have_count(cells if has_script else 0)
            boxes.append(page.evaluate(BOXES))
        assert boxes[0] == boxes[1]


def test_a_phone_taps_types_runs_and_types_again(new_page, scratch_url):
    page = new_page(**PHONE)
    cell = Scratch(page, scratch_url, "fr")["free"]
    editor = cell.locator(".cm-content")
    for name, value in [("autocapitalize", "off"), ("autocorrect", "off"), ("spellcheck", "false")]:
        expect(editor).to_have_attribute(name, value)

    for typed, printed in [("print(“wide ” * 99)", "wide wide"), ("print(‘again’)", "again")]:
        editor.tap()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(f"{typed}  # {'long ' * 12}")
        cell.locator("[data-action=run]").tap()
        assert wait(cell) == "done"
        assert output(cell).startswith(printed)
        assert page.evaluate("document.documentElement.scrollWidth") == 375

    exercise = page.locator("[data-exercise]").first
    set_source(exercise, "x = f(____, ____)")
    for word in ["one", "two"]:
        exercise.locator(".cm-line .syntax-blank").first.tap()
        page.keyboard.type(word)
    expect_source(exercise, "x = f(one, two)")
