"""Lessons 16, 18 and 19: what their prose claims, and that their scripts react to the code."""

from pathlib import Path

import pytest

from petit_agent import start_lesson
from petit_agent.language import LANGUAGES
from petit_notebooks.source import Code, read_lesson
from tests.query_limits import verify_limits

each_language = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lesson(slug, language="en"):
    """Evaluates an expression after the lesson's setup cells."""
    start_lesson(language)
    names = {"__name__": "__main__"}
    for block in read_lesson(slug, language).blocks:
        if isinstance(block, Code) and "setup" in block.tags:
            exec(block.source, names)
    return lambda code, **more: eval(code, names | more)


@each_language
def test_the_clerk_mends_only_what_it_is_told_and_invents_only_when_forced(language):
    value = lesson("16-structured-output", language)
    order = value("extract(EMAIL, Order, staged(clerk), max_tries=2)")
    assert (order.quantity, str(order.deadline)) == (3, "2027-03-12")
    assert order.phone in value("EMAIL")
    with pytest.raises(ValueError):
        value("extract(EMAIL, Order, lambda sent, schemas: staged(clerk)(sent[:2]))")
    assert value("extract(SHORT_EMAIL, Order, staged(clerk)).phone not in SHORT_EMAIL")
    assert value("extract(SHORT_EMAIL, HonestOrder, staged(clerk)).phone") is None


@each_language
@pytest.mark.parametrize("design", ["router", "team", "reception"])
def test_each_design_answers_from_its_tools(language, design):
    value = lesson("18-workflows", language)
    assert "40 euros" in value(f"{design}(PRICE, staged(office))")
    assert value(f"next_visit()[-20:] in {design}(VISIT, staged(office))")


def test_a_broken_tool_changes_the_teams_answer():
    value = lesson("18-workflows")
    value("TEAMS['sales'].update(get_price=lambda part: 1 / 0)")
    assert "division by zero" in value("team(PRICE, staged(office))")


@pytest.mark.parametrize(
    "question, answer",
    [
        ("How many rows?", "\n3"),
        ("Combien de lignes par région ?", "Sud | 2\nNord | 1"),
        ("Total of prix by region", "Sud | 4\nNord | 1.5"),
        ("Quelle est la moyenne de prix_ttc par région ?", "Sud | 2\nNord | 1.5"),
        ("Total of code", "holds text"),
        ("Maximum of weight", "Choose from: region, prix_ttc, code"),
        ("Total of prix in Nord", "I am a script"),
    ],
)
def test_the_analyst_answers_on_any_file_or_declines(question, answer):
    value = lesson("19-your-data")
    text = "Région;Prix TTC;Code\nNord;1,5;01\nSud;1;02\nSud;3;03"
    Path("mine.csv").write_text(text, encoding="utf-8")
    tools = value("data_tools(read_csv('mine.csv').to_sqlite())")
    assert answer in value("run_agent(q, staged(analyst), tools).answer", q=question, tools=tools)


def test_the_query_tool_only_reads_within_limits():
    verify_limits()
