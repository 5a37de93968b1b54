"""Every cell and every exercise of every lesson, in the page, in each language."""

import pytest
from playwright.sync_api import expect

from petit_agent.language import LANGUAGES
from petit_notebooks.catalogue import translate
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.published import published_notebook
from tests.browser.accessibility import axe_violations, sideways_scroll
from tests.browser.lesson import check, open_lesson, output, press

# Between them, the editions cover both themes and both sizes of screen.
SCREENS = {
    "en": {"color_scheme": "light"},
    "fr": {"color_scheme": "dark", "viewport": {"width": 375, "height": 667}},
}
SETTLED = ":scope:is([data-state=done], [data-state=error], :has([data-stdin]))"


def run_answering(cell, answer):
    press(cell, "run")
    for _question in range(20):
        cell.locator(SETTLED).wait_for()
        if not cell.locator("[data-stdin]").count():
            return cell.get_attribute("data-state")
        cell.locator("[data-stdin]").fill(answer)
        cell.locator("[data-stdin]").press("Enter")
    pytest.fail("The cell never stops asking.")


def test_the_lessons_tested_here_are_those_of_the_built_site(site):
    for language in LANGUAGES:
        pages = (site / language).glob("*.html")
        live = [page.stem for page in pages if 'data-cell="' in page.read_text(encoding="utf-8")]
        assert sorted(live) == sorted([*lesson_slugs(), "playground"])


def editions():
    """`make test` runs each lesson in one language, by turns."""
    for number, slug in enumerate(lesson_slugs()):
        for language in LANGUAGES:
            is_quick = language == LANGUAGES[number % len(LANGUAGES)]
            yield pytest.param(slug, language, marks=() if is_quick else pytest.mark.full)


@pytest.mark.parametrize(("slug", "language"), list(editions()))
def test_a_lesson_runs_in_the_page(new_page, site_url, console_errors, slug, language):
    page = new_page(reduced_motion="reduce", **SCREENS.get(language, {}))
    open_lesson(page, site_url, slug, language)
    cells = page.locator("[data-cell]:not([data-exercise])").all()

    # One edition starts from the last cell, which then has only the silent setup to rely on.
    for cell in cells if language == "en" else reversed(cells):
        expected = "done" if cell.get_attribute("data-expect-error") is None else "error"
        state = run_answering(cell, translate("yes", language))
        assert state == expected, f"{cell.get_attribute('data-cell')}: {output(cell)}"
        expect(cell.locator("[data-notice]")).to_have_count(0)

    required = {
        cell.id
        for cell in published_notebook(slug, language).cells
        if "exercise" in cell.metadata and "optional" not in cell.metadata.get("tags", [])
    }
    for exercise in page.locator("[data-exercise]").all():
        name = exercise.get_attribute("data-exercise")
        assert check(exercise) == "failed", name
        assert exercise.locator(".verdict-failed").count() == 1, f"{name}: {output(exercise)}"
        solution = exercise.locator("[data-solution]").text_content()
        assert check(exercise, solution) == "passed", f"{name}: {output(exercise)}"
        required.discard(name)
        expect(page.locator("[data-lesson-done]")).to_be_checked(checked=not required)

    assert axe_violations(page) == []
    assert sideways_scroll(page) == 0
    assert console_errors == []
