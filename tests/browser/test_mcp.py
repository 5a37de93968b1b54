from petit_notebooks.source import read_lesson
from tests.browser import lesson
from tests.mcp_hosts import use_server

SHOUT = "\n\ndef shout(text: str):\n    return text.upper()\n\n\nMY_TOOLS['shout'] = shout"


def test_the_official_client_calls_the_server_that_the_page_gives(page, site_url, tmp_path):
    tools, server, _client = read_lesson("17-mcp", "fr").exercises
    lesson.open_lesson(page, site_url, "17-mcp", "fr")
    assert lesson.check(lesson.cell(page, tools.id), tools.solution + SHOUT) == "passed"
    assert lesson.check(lesson.cell(page, server.id), server.correct[0]) == "passed"
    lesson.run(cell := lesson.cell(page, "download"))
    with page.expect_download() as download:
        cell.locator("[data-output] button").click()
    download.value.save_as(program := tmp_path / download.value.suggested_filename)

    assert "match request:" in program.read_text(encoding="utf-8")
    calls = [("shout", {"text": "été"}), ("count_words", {"text": "un deux"})]
    for mode in "auto", "legacy":
        assert use_server(program, mode, calls)[2] == [(False, "ÉTÉ"), (False, "2")]
