"""The workspace's files: saved, shared between tabs, and managed from the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.lesson import press, run, set_source
from tests.browser.scratch_lesson import Scratch, click, downloaded, open_files, save_data, upload

TEXT = "Réunion à Orléans\n<b>2 €</b>\n"
PRELUDE = "from pathlib import Path\nhome = Path('workspace')\n"


@pytest.mark.full
def test_files_survive_stop_and_reload(page, scratch_url):
    cells = Scratch(page, scratch_url)
    cell = cells["free"]
    write = """(home / 'a').mkdir(); (home / 'a/b.bin').write_bytes(bytes([0, 255]))
(home / 'config.json').write_text('mine'); (home / 'notes.txt').unlink()
(home / 'huge').write_bytes(bytes(11_000_000)); print('written')
while True: pass"""
    set_source(cell, PRELUDE + write)
    press(cell, "run")
    expect(cell.locator("[data-output]")).to_contain_text("written")
    expect(cell).to_contain_text("huge is not saved")
    press(cell, "stop")

    read = """((home / 'a/b.bin').read_bytes(), (home / 'config.json').read_text() == 'mine',
(home / 'notes.txt').exists(), (home / 'package.json').exists())"""
    assert run(cell, PRELUDE + read) == r"(b'\x00\xff', True, False, True)"
    page.reload()
    assert run(cell) == r"(b'\x00\xff', True, False, True)"

    click(open_files(page), "Restore the lesson's files")
    expect(page.locator('[data-file="notes.txt"]')).to_be_visible()
    click(page.locator("[data-files]"), "Close")
    assert run(cell) == r"(b'\x00\xff', False, True, True)"


def test_a_reader_adds_views_and_removes_files(page, scratch_url):
    cell = Scratch(page, scratch_url)["free"]
    run(cell)
    other_tab = Scratch(page.context.new_page(), scratch_url).page
    panel = open_files(other_tab)
    same = {
        "plain.txt": TEXT.encode(),
        "windows.txt": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        "e\u0301te\u0301 <i>.txt": TEXT.encode(),
    }
    for name, content in same.items():
        upload(panel, name, content)
        expect(panel).to_contain_text(f"{name[-6:]} was added")
    row = panel.locator('[data-file="été <i>.txt"]')
    row.locator("summary").click()
    upload(panel, "later.txt", b"The list is drawn again.")
    expect(panel).to_contain_text("later.txt was added")
    expect(row.locator("pre")).to_be_visible()
    assert row.locator("pre").text_content() == TEXT
    assert downloaded(other_tab, lambda: click(row, "Download")).path().read_text("utf-8") == TEXT

    names = ["plain.txt", "windows.txt", "été <i>.txt"]
    read = f"{{(home / name).read_bytes().decode() for name in {names}}}"
    assert run(cell, PRELUDE + read) == repr({TEXT})

    click(row, "Remove")
    expect(row).to_have_count(0)
    assert "FileNotFoundError" in run(cell)
    click(panel, "Undo")
    expect(row).to_have_count(1)
    upload(panel, "plain.txt", b"something else")
    expect(panel).to_contain_text("plain.txt was replaced")
    click(panel, "Undo")
    expect(panel).not_to_contain_text("replaced")
    assert run(cell) == repr({TEXT})


def test_files_as_windows_saves_them_are_taken_in_view_of_a_phone(page, scratch_site, new_host):
    host = new_host(scratch_site)
    host.failing.add("/runtime/")
    page.set_viewport_size({"width": 375, "height": 667})
    Scratch(save_data(page), host.url)
    panel = open_files(page)
    texts = ["Zoé;Orléans", "cœur;12 €\r\nl’été;1\xa0200,50\r\n", "nom;ville\r\nAnaïs;Besançon\r\n"]
    files = [(text, code) for text in texts for code in ("cp1252", "utf-16", "utf-16-le")]
    # "BM" is also how a bitmap starts.
    files += [("\ufeffZoé", "utf-16-be"), ("BMI;Zoé", "utf-8")]
    for number, (text, encoding) in enumerate(files):
        name = f"{number}.csv"
        upload(panel, name, text.encode(encoding))
        outcome = panel.get_by_text(f"{name} was added")
        expect(outcome).to_be_in_viewport(ratio=0.99)
        assert ("It was read as" in outcome.inner_text()) == (encoding != "utf-8")
        row = panel.locator(f'[data-file="{name}"]')
        row.locator("summary").click()
        assert row.locator("pre").text_content() == text.replace("\r", "").lstrip("\ufeff")
    upload(panel, "picture.png", b"\x89PNG\r\n\x1a\n")
    expect(panel.get_by_text("is not plain text")).to_be_in_viewport(ratio=0.99)


def test_a_file_that_is_not_text_or_is_too_large_is_refused(page, scratch_site, new_host):
    host = new_host(scratch_site)
    host.failing.add("/runtime/")
    Scratch(save_data(page), host.url)
    panel = open_files(page)
    for name, content, cause in [
        ("picture.png", b"\x89PNG\r\n\x1a\n", "is not plain text"),
        ("sheet.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "is not plain text"),
        ("damaged.txt", TEXT.encode("utf-8-sig") + b"\xe9", "is not plain text"),
        ("long.txt", b"x" * 1_000_001, "is too large: 1.1 MB, and the limit is 1 MB"),
    ]:
        upload(panel, name, content)
        expect(panel).to_contain_text(f"{name} {cause}")
    upload(panel, "limit.txt", b"x" * 1_000_000)
    expect(panel.locator("[data-file] code")).to_have_text(["limit.txt"])
