"""Part 1 in Firefox and WebKit, where input() may have to go through the service worker."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from petit_notebooks.contents import lesson_slugs
from tests.browser.other_browsers import firefox, webkit

pytestmark = pytest.mark.full
PART_1 = lesson_slugs()[:5]


@pytest.fixture(params=[(firefox, "en"), (webkit, "fr")], ids=["firefox", "webkit"])
def reader(request, site_url):
    launch, language = request.param
    with launch() as driver:
        yield Reader(driver, f"{site_url}{language}/")


class Reader:
    def __init__(self, driver, edition):
        self.driver, self.edition = driver, edition

    def open(self, slug):
        self.driver.get(f"{self.edition}{slug}.html")
        # With no graphics card, drawing a busy cell's animation takes the processor from Python.
        still = "*, ::after { animation: none !important }"
        self.driver.execute_script("document.styleSheets[0].insertRule(arguments[0])", still)

    def until(self, condition):
        return WebDriverWait(self.driver, 90, 0.1).until(lambda _driver: condition())

    def all(self, selector, parent=None):
        return (parent or self.driver).find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector, parent=None):
        return self.until(lambda: self.all(selector, parent))[0]

    def text(self, selector, parent):
        return self.find(selector, parent).get_property("textContent")

    def click(self, selector, parent):
        target = self.find(selector, parent)
        # An editor measures itself as it comes into view, and WebDriver does not wait for that.
        settle = """const [target, done] = arguments;
            const look = (before) => {
                target.scrollIntoView({block: "center"});
                const height = document.body.scrollHeight;
                if (height === before) done(); else setTimeout(look, 150, height);
            };
            look();"""
        self.driver.execute_async_script(settle, target)
        target.click()

    def paste(self, cell, source):
        self.click(".cm-content", cell)
        keys = ActionChains(self.driver)
        keys.key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).perform()
        # Typed keys would be indented as they come. Firefox empties a made-up event's own data.
        script = """const paste = new Event("paste", {bubbles: true, cancelable: true});
            paste.clipboardData = {getData: () => arguments[0]};
            document.activeElement.dispatchEvent(paste)"""
        self.driver.execute_script(script, source)

    def start(self, cell, source=None, action="run"):
        if source is not None:
            self.paste(cell, source)
        self.click(f"[data-action={action}]", cell)

    def wait(self, cell):
        self.until(lambda: cell.get_attribute("data-state") in ("done", "error"))
        return self.text("[data-output]", cell)


def test_part_1_runs_and_its_exercises_are_graded(reader):
    for slug in PART_1:
        reader.open(slug)
        reader.find(".cm-editor")
        for cell in reader.all("[data-cell]:not([data-exercise])"):
            reader.start(cell)
            output = reader.wait(cell)
            expected = "done" if cell.get_attribute("data-expect-error") is None else "error"
            assert cell.get_attribute("data-state") == expected, output
        for exercise in reader.all("[data-exercise]"):
            solution = reader.text("[data-solution]", exercise)
            for source, result in [(None, "failed"), (solution, "passed")]:
                reader.start(exercise, source, "check")
                output = reader.wait(exercise)
                assert exercise.get_attribute("data-result") == result, output


def test_input_stop_and_saved_work(reader):
    reader.open(PART_1[0])
    cell = reader.find("[data-cell]:not([data-setup])")
    reader.start(cell, "open('workspace/said', 'w').write(input('One?') + input('Two?'))")
    for prompt, line in [("One?", "yes "), ("Two?", "indeed")]:
        reader.until(lambda prompt=prompt: prompt in reader.text("[data-stdin-slot]", cell))
        reader.find("[data-stdin]", cell).send_keys(line, Keys.ENTER)
    assert "Two?indeed" in reader.wait(cell)

    for blocking in ["while True: pass", "input()"]:
        reader.start(cell, f"print('{blocking}', flush=True)\n{blocking}")
        reader.until(lambda mark=blocking: mark in reader.text("[data-output]", cell))
        reader.click("[data-action=stop]", cell)
        assert cell.get_attribute("data-state") == "idle"
    reader.start(cell, "print(open('workspace/said').read())")
    assert reader.wait(cell) == "yes indeed\n"

    reader.driver.refresh()
    reader.find(".cm-editor")
    cell = reader.find("[data-cell]:not([data-setup])")
    reader.start(cell)
    assert reader.wait(cell) == "yes indeed\n"
