"""What a cell shows: capped, free of terminal codes, and unable to act on the page."""

import json

from playwright.sync_api import expect

from tests.browser.lesson import output, press, run, set_source
from tests.browser.scratch_lesson import Scratch, click, downloaded

MARKUP = """
<b id="kept">kept</b>
<script>window.ran = true</script>
<img src="x" onerror="window.ran = true"><img src="{url}" srcset="{url} 2x" alt="described">
<svg onload="window.ran = true"><image href="{url}"/></svg>
<video src="{url}" poster="{url}"></video><iframe src="{url}"></iframe>
<link rel="stylesheet" href="{url}"><table background="{url}"><tr><td>cell</td></tr></table>
<style>h1 {{ display: none }}</style><p style="position: fixed; inset: 0">cover</p>
<form action="{url}"><input type="password"><input type="image" src="{url}">
<button>Go</button></form>
<a href="javascript:window.ran = true">link</a><div data-cell="fake" id="page-data">fake</div>
"""
TRACE = """from petit_agent import *
run_agent("<img src=x onerror=alert(1)> 2+2?", PracticeModel(), {"calculate": calculate});"""
LONG_RUN = """model = ScriptedModel([("get_time", {})], repeat=True)
run_agent("Go", model, {"get_time": get_time}, max_steps=500);"""


def shows(cell, bundle):
    run(cell, f"display({json.dumps(bundle)}, raw=True)")
    return cell.locator("[data-output]")


def test_output_stays_in_its_box(page, scratch_site, new_host, console_errors):
    host = new_host(scratch_site)
    cells = Scratch(page, host.url)
    cell = cells["free"]

    shown = shows(cell, {"text/html": MARKUP.format(url=f"{host.origin}/leak")})
    expect(shown.locator("b")).to_have_text("kept")
    expect(shown).to_contain_text("described")
    forbidden = "script, style, link, img, svg, video, iframe, form, input, button"
    expect(shown.locator(f"{forbidden}, [style], [href], [data-cell], #page-data")).to_have_count(0)
    expect(page.locator("h1")).to_be_visible()

    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="ran = 1"/>'
    expect(shows(cell, {"image/svg+xml": picture}).locator("img")).to_have_js_property("width", 9)

    assert run(cell, "print('<i>text</i>')\nraise ValueError('<i>x</i>')").count("<i>") >= 2
    expect(shown.locator("i")).to_have_count(0)

    coloured = r"for part in ['\x1b[3', '1mred\x1b', '[0m!']: print(part, end='', flush=True)"
    assert run(cell, coloured) == "red!"
    cleared = (
        "from IPython.display import clear_output\nprint(1)\nclear_output(wait=True)\nprint(2)"
    )
    assert run(cell, cleared) == "2\n"

    offer = {"name": "agent.py", "text": "print('é')\n"}
    shows(cell, {"application/vnd.petit-agent.download+json": offer})
    file = downloaded(page, lambda: click(cell, "Download agent.py"))
    assert (file.suggested_filename, file.path().read_text("utf-8")) == tuple(offer.values())

    # Two traces on one page step apart from each other.
    for traced in (cell, cells["other"]):
        run(traced, TRACE)
    cell.get_by_text("Step through").click()
    cell.get_by_text("Next", exact=True).first.click()
    expect(cell.locator(".trace-step input").nth(1)).to_be_checked()
    expect(cells["other"].locator(".trace-all input")).to_be_checked()
    expect(shown.locator("img")).to_have_count(0)

    run(cell, LONG_RUN)
    expect(shown.locator(".trace-step")).to_have_count(1001)
    last_turn = shown.locator(".trace-turn").last
    last_turn.locator("summary").click()
    expect(last_turn).to_contain_text("call00500")

    run(cells["top"], "6 * 7")
    expect(cells["top"].get_by_role("status")).to_have_text("Done 42")
    assert page.evaluate("window.ran") is None
    assert "/leak" not in host.requests
    assert not [error for error in console_errors if "Content Security Policy" not in error]


def test_floods_are_capped_and_python_recovers(page, scratch_url):
    cells = Scratch(page, scratch_url)
    cell = cells["free"]
    assert "too long" in run(cell, "print('x' * 50_000_000)")
    assert len(output(cell)) < 200_000

    set_source(cell, "while True: print('x' * 1000)")
    press(cell, "run")
    expect(cell).to_contain_text("too long")
    press(cell, "stop")

    run(cell, "hoard = []\nwhile True: hoard.append(bytearray(200_000_000))")
    assert "memory" in cell.inner_text().lower()
    assert run(cells["use"]).strip() == "hello published"


def test_an_error_s_message_wraps_and_its_carets_stay_under_the_code(page, scratch_url):
    page.set_viewport_size({"width": 375, "height": 667})
    cell = Scratch(page, scratch_url)["free"]
    run(cell, f"print('{'long ' * 20}', [first second])")
    box = """(block, text) => {
        const nodes = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
        while (nodes.nextNode() && !nodes.currentNode.data.includes(text));
        const range = new Range(), start = nodes.currentNode.data.indexOf(text);
        range.setStart(nodes.currentNode, start);
        range.setEnd(nodes.currentNode, start + text.length);
        return range.getBoundingClientRect().toJSON();
    }"""
    error = cell.locator(".output-error")
    message_end, code, carets = (error.evaluate(box, text) for text in ("comma?", "first", "^^^"))
    assert message_end["right"] < 375
    assert abs(code["left"] - carets["left"]) < 1
