"""Lesson 19 in the page: the reader's own file, and the query tool's limits in Pyodide's SQLite."""

from pathlib import Path

from playwright.sync_api import expect

from tests import query_limits
from tests.browser.lesson import cell, open_lesson, run
from tests.browser.scratch_lesson import open_files, upload

ASK = """table = read_csv("workspace/mes dépenses.csv")
tools = data_tools(table.to_sqlite())
print(run_agent("Total de prix par rayon ?", staged(analyst), tools).answer)
print(run_query(table.to_sqlite(), 'SELECT SUM("misspelt") FROM data'))"""


def test_an_uploaded_file_is_questioned_within_limits(page, site_url):
    open_lesson(page, site_url, "19-your-data", "fr")
    panel = open_files(page)
    text = "\ufeffMes dépenses;\r\nRayon;Prix (€)\r\nThé;1 200,50\r\n;\r\nThé;2,25\r\nRiz;3\r\n"
    upload(panel, "mes dépenses.csv", text.encode())
    expect(panel.locator('[data-file="mes dépenses.csv"]')).to_be_visible()
    page.keyboard.press("Escape")
    answer = run(cell(page, "own-file"), ASK)
    assert "Thé | 1202.75" in answer and "OperationalError: no such column" in answer

    limits = (
        Path(query_limits.__file__).read_text(encoding="utf-8").replace("too long", "trop long")
    )
    assert run(cell(page, "own-file"), f"{limits}\nverify_limits()\nprint(6 * 7)").strip() == "42"
