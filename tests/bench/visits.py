"""Visits to a page in a new browser profile, and what they cost."""

import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.browser import lesson
from tests.browser.chromium import launch_options

LESSON, NEXT_LESSON = "ours/en/04-loop.html", "ours/en/05-read-file.html"
REPL = "repl/index.html?kernel=python&code=print(6*7)"
RUN_AT_ONCE = "#run-at-once"
ADDRESSES = {
    "lesson": LESSON + RUN_AT_ONCE,
    "stock": f"stock/{REPL}",
    "bare": "stock/bare.html",
    "lite": f"ours/lite/{REPL}",
}
HOME_MS, READING_MS = 8_000, 10_000
SDK_CELLS = {"13-sdks": "openai-request", "14-agno": "first-agent"}
# Lets what a visit leaves to do in the background end before the next is timed.
PAUSE_MS = 2_000


class Profile:
    """A browser with its own disk cache: a private window would not keep large files."""

    def __init__(self, context, folder, host):
        self.context, self.folder, self.host = context, folder, host
        self.page = None

    def open(self, address):
        if self.page:
            self.page.wait_for_timeout(PAUSE_MS)
            self.page.close()
        self.page = self.context.new_page()
        self.page.goto(f"{self.host.origin}/{address}", wait_until="commit")
        return self.page

    def visit(self, address):
        self.open(address)
        return self.cost("firstOutput")

    def cost(self, event):
        """Seconds and megabytes from the navigation to one of watch.js's events."""
        self.page.wait_for_function(f"'{event}' in window")
        start, elapsed = self.page.evaluate(f"async () => [performance.timeOrigin, await {event}]")
        sent = self.host.bytes_sent(start / 1000, (start + elapsed) / 1000)
        return elapsed / 1000, sent / 1e6

    def expect_isolation(self):
        assert self.page.evaluate("crossOriginIsolated"), f"{self.page.url} is not isolated"

    def memory(self):
        """Proportional set size, in MB, of the largest renderer: the tab and its workers."""
        self.page.request_gc()
        self.page.wait_for_timeout(PAUSE_MS)
        usages = (renderer.memory_full_info() for renderer in self._renderers())
        return max(getattr(usage, "pss", usage.uss) for usage in usages) / 1e6

    def cpu_seconds(self):
        """Processor time by renderer, which a busy machine disturbs less than elapsed time."""
        return Counter({one.pid: sum(one.cpu_times()[:2]) for one in self._renderers()})

    def _renderers(self):
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                command = " ".join(process.cmdline())
                if "--type=renderer" in command and self.folder in command:
                    yield process


@contextmanager
def new_profile(playwright, host):
    with TemporaryDirectory() as folder:
        context = playwright.chromium.launch_persistent_context(folder, **launch_options())
        context.set_default_timeout(300_000)
        context.add_init_script(path=Path(__file__).with_name("watch.js"))
        # The browser's own start is not part of a visit.
        time.sleep(1)
        try:
            yield Profile(context, folder, host)
        finally:
            context.close()


def measure_visits(profile, subject):
    found = {}
    found["first"], found["first MB"] = profile.visit(ADDRESSES[subject])
    if subject == "lesson":
        found["text"], found["text MB"] = profile.cost("textPainted")
        found["shift"] = profile.page.evaluate("layoutShift")
    found["return"], found["return MB"] = profile.visit(ADDRESSES[subject])
    if subject in ("lesson", "lite"):
        profile.expect_isolation()
    found["memory"] = profile.memory()
    if subject == "lesson":
        found["next"], _ = profile.visit(NEXT_LESSON + RUN_AT_ONCE)
        found |= measure_work(profile.open(LESSON))
    return {f"{subject} {name}": value for name, value in found.items()}


def measure_home(profile):
    """A first visit: read the home page, follow its button, and run lesson 1 at once."""
    page = profile.open("ours/en/index.html")
    page.wait_for_timeout(HOME_MS)
    with page.expect_navigation(wait_until="commit"):
        page.locator("[data-start]").evaluate(
            "(link, hash) => { link.hash = hash; link.click(); }", RUN_AT_ONCE
        )
    seconds, _ = profile.cost("firstOutput")
    profile.expect_isolation()
    return {"home": seconds}


def measure_sdk(profile, slug):
    """The lesson's first request, after reading. Python is in the browser, and no SDK is."""
    profile.visit(ADDRESSES["lesson"])
    page = profile.open(f"ours/en/{slug}.html")
    page.wait_for_timeout(READING_MS)
    profile.expect_isolation()
    cell = lesson.cell(page, SDK_CELLS[slug])
    return {slug: cell.evaluate("(cell) => timePress(cell, 'run')") / 1000}


def measure_work(page):
    """Read, run a cell, check a solved exercise, then stop an endless loop and run again."""
    page.wait_for_timeout(PAUSE_MS)
    found = {"run": page.evaluate("timePress(firstCell(), 'run')") / 1000}

    exercise = page.locator("[data-exercise]").last
    lesson.set_source(exercise, exercise.locator("[data-solution]").text_content())
    found["check"] = exercise.evaluate("(cell) => timePress(cell, 'check')") / 1000
    assert exercise.get_attribute("data-result") == "passed"

    lesson.set_source(exercise, "print('looping')\nwhile True: pass")
    lesson.press(exercise, "run")
    exercise.locator("[data-output]").get_by_text("looping").wait_for()
    stop_then_run = """async (cell) => {
        const start = performance.now();
        cell.querySelector("[data-action=stop]").click();
        return (await press(firstCell(), "run")) - start;
    }"""
    found["stop"] = exercise.evaluate(stop_then_run) / 1000
    return found


def measure_wear(profile):
    """Memory after one round of 200 runs and 20 restarts, and after a second."""
    profile.visit(ADDRESSES["lesson"])
    found = {"wear 0": profile.memory()}
    for rounds in (1, 2):
        profile.page.evaluate(
            """async () => {
                for (let run = 0; run < 200; run++) await press(firstCell(), "run");
                for (let restart = 0; restart < 20; restart++) {
                    document.querySelector("[data-action=restart]").click();
                    await press(firstCell(), "run");
                }
            }"""
        )
        found[f"wear {rounds}"] = profile.memory()
    return found
