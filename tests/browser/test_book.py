"""The book as a book: finding one's way and reading. No test here starts Python."""

import re

import pytest
from playwright.sync_api import expect

from petit_build.paths import BOOK
from petit_notebooks.contents import lesson_slugs
from tests.browser.accessibility import axe_violations, sideways_scroll

PAGES = [*sorted(page.stem for page in BOOK.glob("pages/*.md")), *lesson_slugs()]
PHONE = {"width": 375, "height": 667}
LAPTOP = {"width": 1366, "height": 680}
VIEWS = [
    ("fr", "dark", PHONE),
    ("en", "light", LAPTOP),
    ("en", "dark", LAPTOP),
    ("fr", "light", {"width": 320, "height": 568}),
]
CUT_OFF = "all => all.filter(box => box.scrollWidth > box.clientWidth).map(box => box.innerText)"
REVEAL = """() => {
  for (const details of document.querySelectorAll("details.quiz-option")) {
    details.removeAttribute("name");
    details.open = true;
  }
  for (const help of document.querySelectorAll(".cell-help")) help.hidden = false;
}"""


@pytest.fixture
def reader(new_page):
    """Open a page whose Python stays loading, which keeps these tests quick."""

    def open_page(**options):
        page = new_page(service_workers="block", **{"viewport": LAPTOP} | options)
        page.route("**/kernel-worker*", lambda route: route.fulfill(content_type="text/javascript"))
        return page

    return open_page


def paper_is_dark(page):
    colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
    return int(re.findall(r"\d+", colour)[0]) < 128


@pytest.mark.parametrize(
    ("slug", "language", "theme", "viewport"),
    [
        # `make test` takes the first two views in turn, and leaves lessons to test_lessons.py.
        pytest.param(slug, *view, marks=[] if is_quick else [pytest.mark.full])
        for position, slug in enumerate(PAGES)
        for rank, view in enumerate(VIEWS)
        for is_quick in [rank == position % 2 and slug not in lesson_slugs()[1:]]
    ],
)
def test_a_page_is_accessible(reader, site_url, slug, language, theme, viewport, console_errors):
    page = reader(color_scheme=theme, viewport=viewport)
    page.goto(f"{site_url}{language}/{slug}.html")
    page.evaluate(REVEAL)
    assert axe_violations(page) == []
    assert sideways_scroll(page) == 0
    if viewport["width"] >= PHONE["width"]:
        assert page.locator(".code, .cm-scroller, .table").evaluate_all(CUT_OFF) == []
    assert console_errors == []


@pytest.mark.parametrize(("language", "viewport"), [("en", LAPTOP), ("fr", LAPTOP), ("fr", PHONE)])
def test_the_way_in_is_on_the_first_screen(reader, site_url, language, viewport):
    page = reader(viewport=viewport)
    page.goto(f"{site_url}{language}/index.html")
    expect(page.locator("[data-start]")).to_be_in_viewport(ratio=1)
    assert page.locator("main [data-lesson]").count() == len(lesson_slugs())
    page.click("[data-start]")
    page.wait_for_url(f"**/{language}/{lesson_slugs()[0]}.html")


@pytest.mark.parametrize(
    ("options", "edition"),
    [
        ({"locale": "fr-CA"}, "fr"),
        ({"locale": "de-DE"}, "en"),
        ({"locale": "fr-FR", "java_script_enabled": False}, "en"),
    ],
)
def test_the_root_leads_to_the_readers_language(reader, site_url, options, edition):
    page = reader(**options)
    page.goto(site_url, wait_until="commit")
    page.wait_for_url(f"{site_url}{edition}/index.html")


def test_the_language_switch_keeps_the_section_and_is_remembered(reader, site_url):
    page = reader(locale="en-GB")
    page.goto(f"{site_url}en/04-loop.html")
    page.locator(".on-this-page a").nth(2).click()
    expect(page.locator(".on-this-page a").nth(2)).to_have_attribute("aria-current", "location")
    page.get_by_role("link", name="Français").click()
    page.wait_for_url("**/fr/04-loop.html#*")
    expect(page.locator("section > h2").nth(2)).to_be_in_viewport()
    page.goto(site_url, wait_until="commit")
    page.wait_for_url("**/fr/index.html")


def test_the_language_switch_keeps_the_glossary_term(reader, site_url):
    page = reader()
    page.goto(f"{site_url}fr/glossary.html#tool-call")
    page.get_by_role("link", name="English").click()
    expect(page.locator("html[lang=en] :target")).to_have_text("Tool call")


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE])
@pytest.mark.full
def test_nothing_moves_when_the_cells_come_alive(reader, site_url, viewport):
    page = reader(viewport=viewport)
    held = []
    page.route("**/assets/page-*.js", lambda route: held.append(route))
    with page.expect_request("**/assets/page-*.js"):
        page.goto(f"{site_url}fr/05-read-file.html", wait_until="commit")
    page.locator(".colophon").wait_for()
    page.evaluate("Promise.all([...document.fonts].map(font => font.load().catch(() => {})))")
    first_words = """cells => cells.map(cell => {
      const {x, y} = cell.querySelector(".code-line span").getBoundingClientRect();
      return [Math.round(x), Math.round(y)];
    })"""
    before = page.locator("[data-source]").evaluate_all(first_words)
    held[0].continue_()
    expect(page.locator(".cm-editor")).to_have_count(len(before))
    assert page.locator("[data-source]").evaluate_all(first_words) == before


def test_the_theme_follows_the_system_until_the_reader_chooses(reader, site_url):
    page = reader(color_scheme="dark")
    page.goto(f"{site_url}en/index.html")
    assert paper_is_dark(page)
    page.get_by_role("button", name="Dark theme", pressed=True).click()
    assert not paper_is_dark(page)
    # The choice applies before any script file arrives, so the other theme never flashes.
    page.route("**/*.js", lambda route: route.abort())
    page.goto(f"{site_url}fr/01-llm.html")
    assert not paper_is_dark(page)


def test_search_is_blind_to_accents_and_leads_to_the_section(reader, site_url, console_errors):
    page = reader(color_scheme="dark")
    page.goto(f"{site_url}fr/index.html")
    page.keyboard.press("Control+k")
    field, results = page.get_by_role("searchbox"), page.locator("[data-search] li")
    field.fill("MODELE")
    expect(results.first.locator("mark").first).to_have_text(re.compile("modèle", re.I))
    assert axe_violations(page) == []

    field.fill('<img src=x> "zzzz (* \\')
    expect(page.locator("[data-search] [role=status]")).to_contain_text("Aucun résultat")
    field.fill("Qu'est-ce qu'un token ?")
    expect(results.locator("a[href='glossary.html#token']")).to_be_visible()
    field.fill("ReAct")
    field.press("Enter")
    page.wait_for_url("**/fr/glossary.html#react")
    expect(page.locator(":target")).to_contain_text("ReAct")
    assert console_errors == []


def test_search_says_when_it_cannot_load_and_tries_again(reader, site_url):
    page = reader()
    page.goto(f"{site_url}en/index.html")
    page.route("**/search.json", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill("dispatch")
    expect(page.locator("[data-search] [role=status]")).to_contain_text("could not load")
    page.get_by_role("searchbox").fill("dispather")
    expect(page.locator("[data-search] mark").first).to_have_text(re.compile("dispatcher", re.I))
    page.keyboard.press("ArrowDown")
    expect(page.locator("[data-search] a").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Search")).to_be_focused()


def test_a_lesson_reads_on_a_phone_without_javascript(reader, site_url):
    page = reader(java_script_enabled=False, viewport=PHONE)
    page.goto(f"{site_url}fr/03-dispatcher.html")
    page.get_by_role("button", name="Sommaire").click()
    page.click("#contents [data-lesson='04-loop']")
    page.wait_for_url("**/04-loop.html")
    expect(page.locator("[data-output] .trace").first).to_be_visible()
    expect(page.locator("[data-action=run]").first).to_be_hidden()
    assert page.locator("[data-action=download]").bounding_box()["width"] > 80  # With its label.

    quiz = page.locator("[data-quiz]").first
    quiz.locator(".wrong summary").first.click()
    expect(quiz.get_by_text("Pas tout à fait.").first).to_be_visible()
    quiz.locator(".right summary").click()
    expect(quiz.get_by_text("Exact.")).to_be_visible()
    expect(quiz.get_by_text("Pas tout à fait.").first).to_be_hidden()
    page.click("[rel=next]")
    page.wait_for_url("**/05-read-file.html")


def test_the_keyboard_skips_to_the_lesson_and_works_the_drawer(reader, site_url):
    page = reader(viewport=PHONE)
    page.goto(f"{site_url}en/01-llm.html")
    page.keyboard.press("Tab")
    expect(page.locator(".skip-link")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_be_focused()

    page.get_by_role("button", name="Contents").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(page.locator("#contents [aria-current=page]")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#contents")).to_be_hidden()


def test_the_404_page_finds_the_course_from_any_depth(reader, site, site_url):
    page = reader()
    lost = f"{site_url}fr/old/lesson.html"
    page.route(lost, lambda route: route.fulfill(status=404, path=site / "404.html"))
    page.goto(lost)
    link = page.get_by_role("link", name="Retour au cours")
    expect(link).to_have_attribute("href", f"{site_url}fr/index.html")
    assert axe_violations(page) == []


def test_a_page_loads_no_image_from_another_host(reader, site, site_url, new_host):
    other = new_host(site)
    page = reader()
    page.goto(f"{site_url}en/index.html")
    load = "src => Object.assign(new Image(), {src}).decode().then(() => true, () => false)"
    assert page.evaluate(load, f"{site_url}theme/petit-agent.svg")
    assert not page.evaluate(load, f"{other.url}theme/petit-agent.svg")


def test_print_is_dark_on_white_without_controls(reader, site_url):
    page = reader(color_scheme="dark")
    page.goto(f"{site_url}en/04-loop.html")
    page.emulate_media(media="print")
    assert not paper_is_dark(page)
    expect(page.locator("[data-source]").first).to_be_visible()
    assert page.locator(".button:visible, nav:visible").count() == 0
