"""What Part 2 asks the reader to do in the page, beyond running its cells."""

import pytest
from playwright.sync_api import expect

from tests.browser.lesson import cell, open_lesson, output, press, run, wait
from tests.browser.scratch_lesson import open_files, upload


def test_a_file_added_from_the_panel_is_searched(page, site_url):
    open_lesson(page, site_url, "09-retrieval", "fr")
    panel = open_files(page)
    upload(panel, "mon cours.txt", "Titre\r\n\r\nLes éléphants dorment debout.".encode())
    expect(panel.locator('[data-file="mon cours.txt"]')).to_be_visible()
    page.keyboard.press("Escape")
    answer = run(cell(page, "own-files"), 'run = ask_support("Comment dort un elephant ?")')
    assert "[mon cours.txt#2] Les éléphants dorment debout." in answer


@pytest.mark.full
def test_facts_outlive_a_reload(page, site_url):
    open_lesson(page, site_url, "08-memory")
    assert "Nothing is saved yet" in run(cell(page, "ask-later"))
    run(cell(page, "tell"))
    page.reload()
    assert "employer = Acme" in run(cell(page, "ask-later"))


@pytest.mark.full
def test_saying_no_keeps_the_salaries_in(page, site_url):
    open_lesson(page, site_url, "10-prompt-injection")
    attack = cell(page, "approve")
    press(attack, "run")
    expect(attack.locator("[data-stdin]")).to_be_visible()
    expect(attack.locator("[data-output]")).to_contain_text("thief@evil.example")
    attack.locator("[data-stdin]").fill("no")
    attack.locator("[data-stdin]").press("Enter")
    assert wait(attack) == "done"
    assert "did not say yes" in output(attack) and "Email sent" not in output(attack)
