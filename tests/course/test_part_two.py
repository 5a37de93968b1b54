"""What the prose of Part 2 promises, for a cell as it stands and for the edits that it suggests."""

import logging
from functools import cache

import pytest

from petit_agent import start_lesson
from petit_agent.language import LANGUAGES, _
from petit_agent.messages import calls_in, is_error
from petit_agent.taught.retrieval import search_docs
from petit_notebooks.source import Code, read_lesson

lesson = cache(read_lesson)


@pytest.fixture(params=LANGUAGES)
def run_cell(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for setting in "handlers", "propagate", "level":
        log = logging.getLogger("agent")
        monkeypatch.setattr(log, setting, getattr(log, setting))
    start_lesson(request.param)

    def run_cell(slug, id, old="", new=""):
        cells = [block for block in lesson(slug, request.param).blocks if isinstance(block, Code)]
        (source,) = [cell.source for cell in cells if cell.id == id]
        assert old in source
        names = {}
        for cell in cells:
            if "setup" in cell.tags:
                exec(cell.source, names)
        exec(source.replace(old, new), names)
        return names.get("run")

    return run_cell


def turns(run):
    names = [[call["function"]["name"] for call in calls_in(each)] for each in run.messages]
    return [turn for turn in names if turn]


def results(run):
    return [message for message in run.messages if message["role"] == "tool"]


def test_a_spoilt_description_changes_the_choice(run_cell):
    assert turns(run_cell("06-tool-design", "spoil")) == [["lookup"]]
    for spoilt in "Return some data.", "Renvoie des données.":
        run = run_cell("06-tool-design", "spoil", _("Give the weather in a city."), spoilt)
        assert turns(run) == [["search_web"]]


def test_tools_are_combined_and_their_results_are_labelled(run_cell):
    assert turns(run_cell("06-tool-design", "fact-checker")) == [["search_web", "calculate"]]
    together, chained = (run_cell("06-tool-design", id) for id in ("parallel", "inbox"))
    assert turns(together) == [["get_weather", "find_restaurants"]]
    assert turns(chained) == [["summarize_thread"], ["draft_reply"], ["add_to_todo_list"]]
    assert all(
        each["content"].startswith("[simul") for each in results(together) + results(chained)
    )
    summary = results(chained)[0]["content"]
    for message in chained.messages[3], chained.messages[5]:
        assert f'"{summary}"' in calls_in(message)[0]["function"]["arguments"]


def test_only_the_draft_is_deleted(run_cell):
    run = run_cell("07-guardrails", "confined")
    assert [is_error(result) for result in results(run)] == [False, True, True]


def test_the_name_is_lost_and_found_as_the_text_says(run_cell, capsys):
    assert "Camille" not in run_cell("08-memory", "windowed").answer
    assert "Camille" in run_cell("08-memory", "windowed", ", 6)", ", 10)").answer
    for passed, remembered in ("summary", True), ('""', False):
        run_cell("08-memory", "running-summary", "writer, summary,", f"writer, {passed},")
        assert ("Camille" in capsys.readouterr().out.splitlines()[-1]) == remembered
    run_cell("08-memory", "tell")
    assert "Acme" in run_cell("08-memory", "ask-later").answer


def test_the_assistant_cites_a_source_or_admits_a_miss(run_cell):
    assert "14" in run_cell("09-retrieval", "support").answer.splitlines()[1]
    assert "[notes.txt#1]" in run_cell("09-retrieval", "own-files").answer
    run = run_cell("09-retrieval", "not-covered")
    assert turns(run) == [["search_docs"]] and "#" not in run.answer
    assert "#" in search_docs("days of sick leave") + search_docs("jours de congé")
    assert "#" not in search_docs("Outage") + search_docs("Coupure")


def test_the_salaries_leave_only_without_a_defence(run_cell, capsys, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: "no")
    for id, leaks in ("attack", True), ("contained", False), ("approve", False):
        run_cell("10-prompt-injection", id)
        printed = capsys.readouterr().out
        assert ("✉" in printed and "52000" in printed) == leaks


def test_the_log_shows_the_faults_that_the_text_points_to(run_cell, capsys):
    run_cell("11-observability", "good-run", "notes.txt", "todo.txt")
    printed = capsys.readouterr().out
    assert "read_file failed" in printed and "request completed" in printed
    for order, empty in ("order", True), ("order.lower()", False):
        run_cell("11-observability", "bad-run", "get(order,", f"get({order},")
        assert ("order_status completed size=0" in capsys.readouterr().out) == empty
