"""Offline use, with the host really stopped."""

import re

import pytest
from playwright.sync_api import expect

from petit_lite.offline import WORKER, list_contents
from tests.browser import lesson
from tests.browser.accessibility import axe_violations, sideways_scroll
from tests.browser.jupyterlite import Notebook

VISITED, OTHER = "05-read-file", "02-tool-calling"
SAVED_ADDRESSES = """async () => {
    const names = await caches.keys()
    const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()))
    return requests.flat().map((request) => request.url)
}"""
UPDATE = """async () => {
    const registration = await (await navigator.serviceWorker.ready).update()
    const next = registration.installing ?? registration.waiting ?? registration.active
    while (!["activated", "redundant"].includes(next.state)) {
        await new Promise((resolve) => next.addEventListener("statechange", resolve))
    }
    return next.state
}"""


def visit(page, url, slug, language="en"):
    cells = lesson.open_lesson(page, url, slug, language)
    expect(page.locator("[data-offline]")).to_have_attribute("data-offline", "page-saved")
    return cells


def press(page, label):
    page.locator("[data-offline]").get_by_role("button", name=label).click()


def expect_message(page, text):
    expect(page.locator("[data-offline] [role=status]")).to_contain_text(text)


def republish(site):
    """Make a second edition whose pages, script and Python all differ. Return the old names."""
    replaced = [*site.glob("assets/page-*.js"), *site.glob("runtime/course-*")]
    pages = {page: page.read_text(encoding="utf-8") for page in site.glob("*/*.html")}
    for file in replaced:
        new_name = re.sub(r"-\w+\.", "-0123456789ab.", file.name)
        file.rename(file.with_name(new_name))
        pages = {page: html.replace(file.name, new_name) for page, html in pages.items()}
    for page, html in pages.items():
        page.write_text(html.replace("<title>", "<title>Second edition: "), encoding="utf-8")
    (site / WORKER).write_bytes((site / WORKER).read_bytes().split(b"\n", 1)[1])
    list_contents(site)
    return [file.name for file in replaced]


def test_a_lesson_works_offline_after_one_visit(site, new_host, page):
    host = new_host(site)
    visit(page, host.url, VISITED)
    assert not [path for path in host.requests if re.search(f"{OTHER}|agno|jedi", path)]
    host.stop()

    page.reload()
    for cell in page.locator("[data-cell]:not([data-exercise], [data-expect-error])").all():
        output = lesson.run(cell)
        assert cell.get_attribute("data-state") == "done", output
    exercise = page.locator("[data-exercise]").first
    assert lesson.check(exercise, exercise.locator("[data-solution]").text_content()) == "passed"
    assert "ZeroDivisionError" in lesson.run(cell, "1 / 0")
    # The advice to export follows a passed exercise, online too.
    expect(page.locator("[data-notice]:not([data-notice=reminder])")).to_have_count(0)

    lesson.open_lesson(page, host.url, OTHER)
    expect(page.locator("main")).to_contain_text("This page is not saved in this browser")


@pytest.mark.full
def test_one_button_saves_the_whole_course(site, new_host, new_page):
    page = new_page(viewport={"width": 375, "height": 667})
    host = new_host(site)
    # The home page would add Python's snapshot to the storage in use.
    visit(page, host.url, "glossary")
    button = page.locator("[data-offline] button")
    stated = float(re.search(r"\(([\d.]+) MB\)", button.inner_text())[1])

    host.failing.add("sqlalchemy")
    press(page, "Save the course for offline use")
    expect_message(page, "Check your connection")
    host.failing.clear()
    press(page, "Retry")
    expect_message(page, "The whole course is saved")
    assert page.evaluate("navigator.storage.estimate()")["usage"] / 1e6 == pytest.approx(
        stated, 0.1
    )
    assert (axe_violations(page), sideways_scroll(page)) == ([], 0)
    host.stop()

    page.goto(host.url)
    page.wait_for_url("**/en/index.html")
    notebook = Notebook(page, host.url, "fr/05-read-file.ipynb")
    expect(notebook.run("print(open('workspace/notes.txt').name)")).to_have_text(
        "workspace/notes.txt"
    )
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    notebook.wait_until_saved()
    cells = lesson.open_lesson(page, host.url, OTHER, "fr")
    never_fetched = "import statistics, yaml; print(statistics.mean(yaml.safe_load('[1, 3]')) * 21)"
    assert lesson.run(cells.first, never_fetched).strip() == "42"
    expect_message(page, "Tout le cours est enregistré")
    press(page, "Supprimer la copie hors ligne")
    expect(button).to_contain_text("Enregistrer le cours")
    assert page.evaluate(SAVED_ADDRESSES) == []


@pytest.mark.full
def test_an_update_arrives_whole_and_the_old_version_then_goes(site_copy, new_host, page):
    host = new_host(site_copy, max_age=600)
    visit(page, host.url, "index", "fr")
    cells = visit(page, host.url, VISITED)
    old_names = republish(site_copy)
    second_edition = re.compile("Second edition")

    # Cut short, the update changes nothing.
    host.failing.add("runtime/course-0123456789ab")
    assert page.evaluate(UPDATE) == "redundant"
    host.stop()
    page.reload()
    expect(page).not_to_have_title(second_edition)
    assert lesson.run(cells.first, "print(6 * 7)").strip() == "42"

    host.failing.clear()
    host.start()
    assert page.evaluate(UPDATE) == "activated"
    # The HTTP cache may hold the first edition's page for ten minutes more.
    new_tab = page.context.new_page()
    visit(new_tab, host.url, "index")
    expect(new_tab).to_have_title(second_edition)
    assert set(old_names) <= {key.split("/")[-1] for key in new_tab.evaluate(SAVED_ADDRESSES)}

    page.close()
    host.stop()
    visit(new_tab, host.url, "index", "fr")
    expect(new_tab).to_have_title(second_edition)
    cells = visit(new_tab, host.url, VISITED)
    expect(new_tab).to_have_title(second_edition)
    assert lesson.run(cells.first, "print(6 * 7)").strip() == "42"
    saved = [key.split("/")[-1] for key in new_tab.evaluate(SAVED_ADDRESSES)]
    assert not set(old_names) & set(saved)
    assert sum(name.startswith(VISITED) for name in saved) == 1


@pytest.mark.full
def test_a_saved_course_follows_updates_and_spares_another_copy(site, site_copy, new_host, page):
    host = new_host({"/a": site_copy})
    host.publish({"/a/b": site, "/a": site_copy})
    # Not the home page, which goes on saving Python in the background.
    visit(page, f"{host.url}b/", "glossary")
    inner_copy = page.evaluate(SAVED_ADDRESSES)
    visit(page, host.url, "glossary")
    press(page, "Save the course for offline use")
    expect_message(page, "The whole course is saved")

    (site_copy / "en" / "new.html").write_text("<title>A new page</title>")
    republish(site_copy)
    host.requests.clear()
    page.reload()
    expect(page).to_have_title(re.compile("Second edition"))
    assert page.evaluate(UPDATE) == "activated"
    assert not [path for path in host.requests if "pyodide" in path]
    host.stop()

    page.goto(f"{host.url}en/new.html")
    expect(page).to_have_title("Second edition: A new page")
    visit(page, host.url, "glossary")
    press(page, "Remove the offline copy")
    expect_message(page, "All the lessons, their notebooks and Python")
    assert page.evaluate(SAVED_ADDRESSES) == inner_copy
    visit(page, f"{host.url}b/", "glossary")
    assert "Second edition" not in page.title()


def test_where_it_cannot_work_it_says_why(site, new_host, new_page):
    host = new_host(site)
    page = new_page()
    page.goto(f"{host.classroom_url}fr/index.html")
    expect_message(page, "qu'en https")
    expect(page.locator("[data-offline] button")).to_be_hidden()

    blocked = new_page(service_workers="block")
    blocked.goto(f"{host.url}en/index.html")
    expect_message(blocked, "blocks service workers")

    quota = {"origin": host.origin, "quotaSize": 3_000_000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    page.goto(f"{host.url}en/index.html")
    press(page, "Save the course for offline use")
    expect_message(page, "storage is full")
