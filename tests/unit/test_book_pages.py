"""From a notebook's cells to the book's HTML, and the build's promises."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_output

from petit_book.article import Article
from petit_book.build import run_jupyter_book
from petit_book.lessons import live_cell
from petit_book.staging import edition_sources
from petit_book.templates import python_html
from petit_build.errors import BuildError

EXERCISE = {"id": "sum", "hints": ["Use `plus`."], "solution": "x = 1 < 2", "reasoning": "Secret."}


def parse(html):
    return BeautifulSoup(html, "html.parser")


def exercise_html():
    cell = new_code_cell("%%check sum\nx = ____", id="sum", metadata={"exercise": EXERCISE})
    return live_cell(cell, "en")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"\"'<>&{}#\\\n\t é1", "def ", "f'", '"""', "</pre>", "&lt;"])))
def test_highlighting_keeps_the_code_as_it_is(pieces):
    code = "".join(pieces)
    assert parse(f"<pre>{python_html(code)}</pre>").get_text() == code


def test_stored_text_stays_text():
    outputs = [
        new_output("stream", text="<b>bold</b>"),
        new_output("error", ename="E", evalue="", traceback=["\x1b[31m<i>\x1b[0m"]),
    ]
    html = parse(live_cell(new_code_cell("", outputs=outputs), "en"))
    assert [pre.get_text() for pre in html.select("[data-output] pre")] == ["<b>bold</b>", "<i>"]


def test_an_exercise_shows_its_starter_and_hides_its_help():
    html = parse(exercise_html())
    assert html.select_one("[data-source]").get_text() == "x = ____"
    assert html.select_one("[hidden] [data-solution]").get_text() == "x = 1 < 2"
    assert html.select_one("[data-hint][hidden] code").get_text() == "plus"


def test_passages_follow_the_sections_and_give_no_answer_away():
    body = f"""<section id="t"><h1>T</h1><p>Opening.</p>
      <section id="a"><h2>A</h2><p>It's <code>'a'</code>.</p>
        <section id="b"><h3>B</h3>{exercise_html()}</section></section></section>"""
    passages = Article(body, "en").passages("t.html")
    assert [(passage["id"], passage["text"]) for passage in passages] == [
        ("t.html", "Opening."),
        ("t.html#a", "It’s `'a'`."),
        ("t.html#b", ""),
    ]
    assert passages[2]["words"] == "____"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("04-loop.ipynb#stop", "04-loop.html#stop"),
        ("../../../fr/glossary.html#outil", "glossary.html#outil"),
        ("https://example.org/a.ipynb", "https://example.org/a.ipynb"),
    ],
)
def test_links_written_for_notebooks_lead_to_pages(written, shown):
    assert Article(f'<h1>T</h1><a href="{written}">x</a>', "fr").html.a["href"] == shown


@pytest.mark.full
def test_an_edit_rebuilds_its_page_alone_and_a_warning_fails_every_time(tmp_path):
    site = {
        "scripts": dict.fromkeys(["book", "page", "page.imports"], ""),
        "runtime": {},
        "stylesheet": "book.css",
        "fonts": [],
    }
    sources = edition_sources("en", site)
    html = run_jupyter_book(sources, tmp_path)
    untouched = (html / "01-llm.html").stat().st_mtime_ns

    sources["04-loop.ipynb"] = sources["04-loop.ipynb"].replace("ReAct", "Edited")
    run_jupyter_book(sources, tmp_path)
    assert "Edited" in (html / "04-loop.html").read_text(encoding="utf-8")
    assert (html / "01-llm.html").stat().st_mtime_ns == untouched

    sources["index.md"] += "\n#### A heading that skips two levels\n"
    for _attempt in range(2):
        with pytest.raises(BuildError, match="Non-consecutive header"):
            run_jupyter_book(sources, tmp_path)
