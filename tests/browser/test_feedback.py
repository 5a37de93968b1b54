"""What a cell tells the reader is true of its present code, and in view on a phone."""

from playwright.sync_api import expect

from tests.browser.lesson import check, press, run, set_source
from tests.browser.scratch_lesson import Scratch

COUNTDOWN = """for n in (3, 2, 1):
    print(f"{n}...", end="\\r", flush=True)
print("Lift-off")
print("next")"""


def test_feedback_on_a_phone(page, scratch_url):
    page.set_viewport_size({"width": 375, "height": 667})
    cells = Scratch(page, scratch_url)
    assert run(cells["free"], COUNTDOWN).strip() == "Lift-off\nnext"

    exercise = cells.exercise
    to_the_foot = "bar => bar.scrollIntoView({block: 'end'})"
    for hint in exercise.locator("[data-hint]").all():
        exercise.locator(".cell-bar").evaluate(to_the_foot)
        press(exercise, "hint")
        expect(hint).to_be_in_viewport(ratio=0.99)
    exercise.locator(".cell-bar").evaluate(to_the_foot)
    press(exercise, "solution")
    # It is taller than the screen: it starts under the masthead.
    assert 60 <= exercise.locator("[data-solution-panel]").bounding_box()["y"] <= 120

    # Quotes, an emoji and a line separator must reach the grader as they are.
    solution = exercise.locator("[data-solution]").text_content() + "\n# '''\"\\ 😀\u2028"
    assert check(exercise, solution) == "passed"
    set_source(exercise, "pass")
    expect(exercise.locator("[data-output]")).to_be_empty()
    expect(exercise.locator("[data-status]")).to_have_text("Changed: check again")
    assert exercise.get_attribute("data-result") is None

    assert check(exercise) == "failed"
    set_source(exercise, "pass  # Its advice is still of use.")
    expect(exercise.locator("[data-output]")).not_to_be_empty()
