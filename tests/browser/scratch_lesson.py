"""A real lesson page with cells of our own, so that tests of the page outlive the lessons' text."""

import copy

from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser import lesson

SLUG = "05-read-file"
CELLS = {
    "top": "print('top')",
    "setup-word": "word = 'published'",
    "setup-greet": "def greet(word=word):\n    return f'hello {word}'",
    "use": "print(greet())",
    "free": "print('free')",
    "other": "print('other')",
}


def write_cells(original, site, cells):
    """Put `cells` at the top of the lesson, in place of all its cells but the exercises."""
    for page in original.glob(f"*/{SLUG}.html"):
        soup = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")
        model, *_ = [cell.extract() for cell in soup.select("[data-cell]:not([data-exercise])")]
        for cell_id, source in reversed(cells.items()):
            cell = copy.copy(model)
            cell.attrs.pop("data-setup", None)
            cell.attrs.pop("data-expect-error", None)
            cell.attrs |= {"id": f"cell-{cell_id}", "data-cell": cell_id}
            if cell_id.startswith("setup-"):
                cell["data-setup"] = ""
            cell.select_one("[data-source] code").string = source
            cell.select_one("[data-output]").string = "stored output"
            soup.select_one("article header").insert_after(cell)
        (site / page.relative_to(original)).write_text(str(soup), encoding="utf-8")


class Scratch:
    """The scratch lesson, open in a page. `scratch["free"]` is a cell."""

    def __init__(self, page, url, language="en"):
        self.page = page
        lesson.open_lesson(page, url, SLUG, language)
        self.toolbar = page.locator("[data-toolbar]")
        self.exercise = page.locator("[data-exercise]").first

    def __getitem__(self, cell_id):
        return lesson.cell(self.page, cell_id)


def save_data(page):
    """Turn on the browser's data saver, under which Python loads only when a cell is run."""
    page.context.add_init_script(
        "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
    )
    return page


def isolate(page, url):
    """Visit the site once: the service worker makes the next pages cross-origin isolated."""
    page.goto(f"{url}en/glossary.html")
    page.wait_for_function("navigator.serviceWorker.controller")
    return page


def expect_source(cell, source):
    expect(cell.locator(".cm-line")).to_have_text(source.split("\n"))


def click(parent, name):
    parent.get_by_role("button", name=name, exact=True).click()


def downloaded(page, start):
    with page.expect_download() as pending:
        start()
    return pending.value


def upload(parent, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    parent.locator("input[type=file]").set_input_files(file)


def open_files(page):
    lesson.press(page.locator("[data-toolbar]"), "files")
    return page.locator("[data-files]")
