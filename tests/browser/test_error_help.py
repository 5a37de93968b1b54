"""What a reader is told on the page, by Run and by Check, after habits from elsewhere."""

import pytest

from tests.browser import lesson
from tests.browser.kernel_page import KernelPage

ANSWER = """import json
def read_call(reply):
    call = reply["tool_calls"][0]["function"]
    return call["name"], json.loads(call["arguments"])
"""
HELP = {
    "x\u00a0= 1": "no-break space",
    "if True:\n\u00a0\u00a0pass": "no-break space",
    "!pip install pandas": "%pip install",
    "import pandas": "no module pandas",
    "def f(call):\n    name = call[name]\nf({})": "put quotes around it",
    "file.read_text()": "file = …",
}


def test_habits_from_elsewhere_get_true_help(page, site_url):
    lesson.open_lesson(page, site_url, "02-tool-calling")
    cell = lesson.cell(page, "read-call")
    for source, advice in HELP.items():
        told = lesson.run(cell, source)
        assert advice in told and "micropip" not in told
        assert lesson.check(cell) == "failed"
        assert advice in cell.inner_text()

    for leaving in "exit()", "quit()", "import sys; sys.exit(0)":
        assert lesson.run(cell, f"print(1)\n{leaving}\nprint(2)").strip() == "1"
        assert lesson.wait(cell) == "done"
    assert "SystemExit: why" in lesson.run(cell, "exit('why')")
    assert lesson.check(cell, f"{ANSWER}exit()") == "passed"


@pytest.mark.full
def test_asyncio_run_points_to_await_in_a_browser_without_jspi(page, new_host, kernel_site):
    kernel = KernelPage(page, new_host(kernel_site).url + "no-jspi.html")
    kernel.run("import asyncio, petit_agent; petit_agent.start_lesson('en')")
    kernel.run("async def f(): return 42")
    assert "write `await f()`" in kernel.run("asyncio.run(f())")
    assert kernel.run("await f()") == "42"
