"""What a reader does on a lesson page, through the page's `data-` hooks. A cell is a Locator."""

import re

from playwright.sync_api import expect


def open_lesson(page, site_url, slug, language="en"):
    page.goto(f"{site_url}{language}/{slug}.html")
    return page.locator("[data-cell]")


def cell(page, cell_id):
    return page.locator(f'[data-cell="{cell_id}"]')


def press(cell, action):
    cell.locator(f"[data-action={action}]").click()


def set_source(cell, source):
    cell.locator("[data-source]").click()
    expect(cell.locator("[contenteditable=true]")).to_be_focused()
    cell.page.keyboard.press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(source)


def wait(cell):
    """Wait for the cell to end, and return "done" or "error"."""
    expect(cell).to_have_attribute("data-state", re.compile("^(done|error)$"))
    return cell.get_attribute("data-state")


def output(cell):
    return cell.locator("[data-output]").inner_text()


def run(cell, source=None):
    """Run the cell, with this source if one is given, and return its output."""
    if source is not None:
        set_source(cell, source)
    press(cell, "run")
    wait(cell)
    return output(cell)


def check(cell, source=None):
    """Check an exercise, and return "passed" or "failed"."""
    if source is not None:
        set_source(cell, source)
    press(cell, "check")
    expect(cell).to_have_attribute("data-result", re.compile("^(passed|failed)$"))
    return cell.get_attribute("data-result")
