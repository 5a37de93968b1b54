"""Stop where the service worker has isolated the page: it interrupts, and restarts if it must."""

import pytest
from playwright.sync_api import expect

from tests.browser.jupyterlite import PANEL, Notebook
from tests.browser.lesson import check, output, press, run, set_source
from tests.browser.scratch_lesson import Scratch, isolate
from tests.browser.test_model_menu import choose
from tests.mock_provider import KEY, MockProvider

IMPORTS = "import asyncio, time\nfrom petit_agent import *\n"
STARTED = "print('started')"
ENDLESS = [
    "while True: pass",
    "time.sleep(1000)",
    "input('Well?')",
    "while True: await asyncio.sleep(0)",
    "await asyncio.sleep(1000)",
    "async def spin():\n while True: pass\nawait asyncio.gather(asyncio.sleep(1000), spin())",
    "asyncio.run(asyncio.sleep(1000))",
    "while True:\n try: time.sleep(1)\n except Exception: pass",
]
IN_A_TOOL = f"""def get_time():
    "Give the time."
    {STARTED}
    while True: pass
await asyncio.sleep(0)
run_agent("What time is it?", PracticeModel(), {{"get_time": get_time}})"""
DEAF = f"{STARTED}\nwhile True:\n try: time.sleep(1)\n except BaseException: pass"


@pytest.fixture
def server():
    with MockProvider() as started:
        yield started


def ask_with_own_key(server):
    return (
        "from petit_agent.providers import OpenAIChat\n"
        f"run_agent('Hi', OpenAIChat(model='m', base_url={server.url!r}, api_key={KEY!r}), {{}})"
    )


def test_stop_keeps_the_variables_and_the_trace(page, scratch_url, server, console_errors):
    cells = Scratch(isolate(page, scratch_url), scratch_url)
    free, other = cells["free"], cells["other"]
    run(other, f"{IMPORTS}kept = 42")

    def start(cell, source, action="run"):
        set_source(cell, source)
        press(cell, action)

    def stop(cell, told="Variables are kept"):
        press(cell, "stop")
        expect(cell).to_have_attribute("data-state", "idle")
        assert told in cell.inner_text(), cell.inner_text()
        return output(cell)

    for source in [*(f"{STARTED}\n{source}" for source in ENDLESS), IN_A_TOOL]:
        start(free, f"del kept; kept = 42\n{source}")
        expect(free.locator("[data-output]")).to_contain_text("started")
        shown = stop(free)
        assert "KeyboardInterrupt" in shown and "petit_agent" not in shown, shown
        expect(free.locator("[data-stdin]")).to_have_count(0)
    expect(free.locator(".trace")).to_contain_text("the model asked for a tool")

    choose(page, "compatible", server.url)
    for ask in ["run_agent('Hi', get_model(), {})", ask_with_own_key(server)]:
        server.requests.clear()
        server.will_hang()
        start(free, f"try: exec({ask!r})\nexcept: exec({ask!r})")
        assert server.holds.get(timeout=90) == "waiting"
        assert "KeyboardInterrupt" in stop(free)
        expect(free.locator(".trace").first).to_contain_text("Interrupted before the model replied")
        assert (server.holds.get(timeout=90), len(server.requests)) == ("left", 1)

    # A check that goes on after Stop has not seen the code's real behaviour.
    told = "import sys; sys.modules['pyodide_kernel'].stdout_stream.write('started')"
    start(cells.exercise, f"import time\ntry:\n {told}; time.sleep(1000)\nexcept: pass", "check")
    expect(cells.exercise.locator("[data-output]")).to_contain_text("started")
    assert "must define" not in stop(cells.exercise)
    assert cells.exercise.get_attribute("data-result") is None
    assert check(cells.exercise, "pass") == "failed"

    start(free, f"{STARTED}\nwhile True: pass")
    expect(free.locator("[data-output]")).to_contain_text("started")
    assert run(free, "kept") == "42"
    assert console_errors == []

    start(free, DEAF)
    expect(free.locator("[data-output]")).to_contain_text("started")
    stop(free, "Variables were reset")
    assert run(other, "greet(), 'kept' in globals()") == "('hello published', False)"


def test_jupyterlite_interrupts_caps_and_restarts(page, site_url, server):
    notebook = Notebook(isolate(page, site_url), site_url, "en/01-llm.ipynb")
    expect(notebook.run(f"{IMPORTS}start_lesson('en'); kept = 42; kept")).to_contain_text("42")
    banner = page.locator("[data-banner]")

    def interrupt(shown):
        notebook.command("notebook:interrupt-kernel")
        assert not banner.count(), shown.inner_text()
        expect(shown).to_contain_text("KeyboardInterrupt")
        expect(page.locator(".jp-Stdin-input")).to_have_count(0)

    checked = f"%%check predict-word\n{STARTED}\nwhile True: pass"
    for source in [*(f"{STARTED}\n{source}" for source in ENDLESS[:4]), checked, IN_A_TOOL]:
        shown = notebook.run(source)
        expect(shown).to_contain_text("started")
        interrupt(shown)
        assert not shown.locator(".verdict").count()
    expect(shown.locator(".trace")).to_contain_text("the model asked for a tool")

    server.will_hang()
    shown = notebook.run(ask_with_own_key(server))
    assert server.holds.get(timeout=90) == "waiting"
    interrupt(shown)
    assert server.holds.get(timeout=90) == "left"

    shown = notebook.run("while True: print('hello')")
    expect(shown).to_contain_text("The output is too long")
    interrupt(shown)
    page.wait_for_function(f"!{PANEL}.context.model.dirty")
    expect(notebook.run("kept + 1")).to_contain_text("43")

    expect(notebook.run(DEAF)).to_contain_text("started")
    notebook.command("notebook:interrupt-kernel")
    expect(banner).to_contain_text("variables were reset")
    notebook.wait_for_kernel()
    expect(notebook.run("'kept' in globals()")).to_contain_text("False")


@pytest.mark.full
def test_jupyterlite_restarts_on_a_first_visit(page, site_url):
    notebook = Notebook(page, site_url, "fr/01-llm.ipynb")
    assert not page.evaluate("crossOriginIsolated")
    shown = notebook.run("kept = 1\nwhile True: print('hello')")
    expect(shown.locator("[data-mime-type$=stderr]")).to_be_attached()
    notebook.command("notebook:interrupt-kernel")
    expect(page.locator("[data-banner]")).to_contain_text("variables ont été réinitialisées")
    notebook.wait_for_kernel()
    expect(notebook.run("'kept' in globals()")).to_contain_text("False")
    assert "while True" in str(notebook.cells())
