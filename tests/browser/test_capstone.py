import json
import urllib.request

from playwright.sync_api import expect

from petit_notebooks.source import read_lesson
from tests.agent_program import ask, service
from tests.browser import lesson
from tests.browser.accessibility import axe_violations
from tests.mock_provider import KEY, MockProvider


def test_the_learners_own_agent_is_scored_downloaded_and_runs(page, site_url, tmp_path):
    (loop,) = [it for it in read_lesson("04-loop", "fr").exercises if it.id == "write-loop"]
    lesson.open_lesson(page, site_url, "04-loop", "fr")
    # The page's Python reads these quotes and this early hint. The one that runs the file does not.
    newer = 'def tag(call: Later):\n    return f"{call["id"]}"\n\nclass Later:\n    pass\n\n'
    mine = newer + loop.solution.replace("    return None", "    return None  # à moi", 1)
    assert lesson.check(lesson.cell(page, "write-loop"), mine) == "passed"

    lesson.open_lesson(page, site_url, "15-capstone", "fr")
    scored = lesson.cell(page, "yours")
    assert "(leçon 4, exercice facultatif) : ton code" in lesson.run(scored).replace("\u00a0", " ")
    expect(scored.locator(".gauntlet b").first).to_contain_text("Avec le code du cours")
    scored.locator(".trial-failed > summary").click()
    expect(scored.locator(".trace-failed")).to_contain_text("send_email")
    assert axe_violations(page) == []

    offer, approval = lesson.cell(page, "download"), lesson.cell(page, "protect-tools")
    assert "a changé depuis" not in lesson.run(offer)
    # What happens between the run and the press counts.
    (protect,) = [it for it in read_lesson("15-capstone", "fr").exercises if it.id != "pass-rate"]
    assert lesson.check(approval, f"{protect.solution}\n# validé") == "passed"
    lesson.set_source(approval, "# brouillon")
    with page.expect_download() as download:
        offer.locator("[data-output] button").click()
    expect(offer.get_by_text("a changé depuis")).to_contain_text("leçon 15")
    program = tmp_path / download.value.suggested_filename
    download.value.save_as(program)
    text = program.read_text(encoding="utf-8")
    assert "# à moi" in text and "# validé" in text and "brouillon" not in text
    assert "Python 3.11 ou plus" in text

    with MockProvider() as provider:
        assert "42" in ask(program, "Combien fait 7*6 ?", provider.url).stdout
        assert provider.requests[0].headers["Authorization"] == f"Bearer {KEY}"
        with service(program, provider.url) as url:
            assert url.startswith("http://127.0.0.1:")
            body = json.dumps({"question": "Combien fait 110*55 ?"}).encode()
            assert "6050" in json.load(urllib.request.urlopen(url, body))["answer"]
