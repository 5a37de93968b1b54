"""Schemas, the dispatcher, the loop and read_file."""

import json
import re
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from petit_agent import (
    ScriptedModel,
    calculate,
    describe,
    dispatch,
    get_time,
    read_file,
    run_agent,
    set_language,
)
from petit_agent.grading.models import StrictModel
from petit_agent.messages import call_tools, cut_short, is_error
from petit_agent.messages.rules import broken_rule

TOOLS = {"get_time": get_time, "calculate": calculate}


def send(name, arguments, tools=TOOLS):
    message = dispatch({"id": "abc", "function": {"name": name, "arguments": arguments}}, tools)
    assert (message["role"], message["tool_call_id"]) == ("tool", "abc")
    return message


def book(
    city: str,
    nights: int = 1,
    room: Literal["single", "double"] = "single",
    *,
    guests: list[str] | None = None,
    note="",
):
    """Book a room.

    Use it for hotels: nothing else.

    Args:
        city: where
            to stay
        nights (int): how long
    """
    return "booked"


def test_a_schema_comes_from_signature_and_docstring():
    assert describe(book)["function"] == {
        "name": "book",
        "description": "Book a room. Use it for hotels: nothing else.",
        "parameters": {
            "type": "object",
            "properties": {
                "city": {"type": "string", "description": "where to stay"},
                "nights": {"type": "integer", "description": "how long"},
                "room": {"type": "string", "enum": ["single", "double"]},
                "guests": {
                    "anyOf": [{"type": "array", "items": {"type": "string"}}, {"type": "null"}]
                },
                "note": {},
            },
            "required": ["city"],
        },
    }


@pytest.mark.parametrize(
    ("arguments", "mention"),
    [
        ('{"city": "Ly', "not valid JSON. Valid arguments: city, nights"),
        ("", "city is missing"),
        ("null", "JSON object. Valid arguments: city"),
        ('["Lyon"]', "JSON object"),
        ('{"city": 3}', 'city must match {"type": "string"}'),
        ('{"city": "Lyon", "nights": true}', "nights must match"),
        ('{"city": "Lyon", "room": "suite"}', '"single", "double"'),
        ('{"city": "Lyon", "guests": [1]}', "guests[0] must match"),
        ('{"city": "Lyon", "pool": 1}', "no argument pool. Valid arguments: city"),
        pytest.param("[" * 100_000, "not valid JSON", id="deep"),
        pytest.param(" " * 1_000_001, "exceed", id="long"),
    ],
)
def test_bad_arguments_say_what_to_fix(arguments, mention):
    message = send("book", arguments, {"book": book})
    assert is_error(message) and mention in message["content"]


def test_results():
    assert send("calculate", '{"expression": "7*6"}')["content"] == "42"
    assert send("calculate", {"expression": "7*6"})["content"] == "42"
    assert re.fullmatch(r"\d\d:\d\d:\d\d", send("get_time", "")["content"])
    assert send("f", "{}", {"f": lambda: {"city": "Orléans"}})["content"] == '{"city": "Orléans"}'
    assert "get_time, calculate" in send("nope", "{}")["content"]
    assert send("f", "{}", {"f": lambda: {}["Lyon"]})["content"] == "Error: 'Lyon' (KeyError)"


@pytest.mark.parametrize("number", ["NaN", "Infinity", "1e999"])
def test_a_number_that_defeats_comparisons_never_reaches_a_tool(number):
    def refund(amount: float):
        return "refunded"

    assert is_error(send("refund", f'{{"amount": {number}}}', {"refund": refund}))


def test_a_tool_that_would_not_really_run_is_refused():
    async def later():
        return "done"

    assert "without async" in send("later", "{}", {"later": later})["content"]


def test_errors_are_in_the_lessons_language():
    set_language("fr")
    message = send("calculate", '{"expression": "1/0"}')
    assert is_error(message) and "division par zéro" in message["content"]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["city", "room", "x"]), inner),
    max_leaves=5,
)


@given(JSON.map(json.dumps) | st.text())
def test_any_arguments_give_a_result_or_an_explained_error(arguments):
    content = send("book", arguments, {"book": book})["content"]
    assert content == "booked" or ("argument" in content and content.endswith("(ValueError)"))


def test_the_loop_pairs_each_call_with_its_result():
    sums = [("calculate", {"expression": "2+2"}), ("calculate", {"expression": "10*5"})]
    run = run_agent("Go", StrictModel([sums, ("nope", {}), "Done"]), TOOLS)
    assert (run.answer, run.stop_reason) == ("Done", "answered")
    assert [message["content"] for message in run.messages[2:4]] == ["4", "50"]
    assert broken_rule(run.messages) is None
    assert "is missing" in broken_rule([run.messages[0], *run.messages[2:]])
    assert "only once" in broken_rule([*run.messages[:3], run.messages[2]])


def test_a_model_that_never_stops_meets_the_limit():
    run = run_agent("Go", ScriptedModel([("get_time", {})], repeat=True), TOOLS, max_steps=3)
    assert (run.answer, run.stop_reason, len(run.messages)) == (None, "max_steps", 7)


def test_a_cut_or_refused_reply_is_no_answer_and_runs_nothing():
    run = run_agent("Go", ScriptedModel([cut_short("The ans")]), TOOLS)
    assert (run.answer, run.stop_reason, run.messages[-1]["content"]) == (
        None,
        "truncated",
        "The ans",
    )
    for reason, stop in ("length", "truncated"), ("content_filter", "refused"):
        reply = {**call_tools([], [("get_time", {})]), "finish_reason": reason}
        run = run_agent("Go", ScriptedModel([reply]), TOOLS)
        assert (run.stop_reason, len(run.messages)) == (stop, 2)


def test_the_loop_uses_the_dispatcher_and_the_names_that_it_is_given():
    def mine(call, tools):
        return {**dispatch(call, tools), "content": "mine"}

    model = StrictModel([("clock", {}), "Done"])
    assert (
        run_agent("Go", model, {"clock": get_time}, dispatch=mine).messages[2]["content"] == "mine"
    )
    assert model.offered[0][0]["function"]["name"] == "clock"


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in "workspace", "workspace-old":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "x").write_text(folder)
    (tmp_path / "x").write_text("secret")
    (tmp_path / "workspace" / "link").symlink_to(tmp_path / "x")
    return tmp_path / "workspace"


@pytest.mark.parametrize(
    "path", ["../x", "workspace/../x", "link", "../workspace-old/x", "{top}/x"]
)
def test_read_file_stays_in_the_workspace(workspace, path):
    with pytest.raises(PermissionError):
        read_file(path.format(top=workspace.parent))


def test_read_file_reads_files_as_people_save_them(workspace):
    assert read_file("x") == read_file("workspace/x") == "workspace"
    (workspace / "windows.txt").write_bytes("Orléans\r\nLyon".encode("utf-8-sig"))
    assert read_file("windows.txt") == "Orléans\nLyon"
    (workspace / "old.txt").write_bytes("Orléans".encode("cp1252"))
    (workspace / "huge.txt").write_bytes(b"x" * 2_000_001)
    for path, cause in (
        ("old.txt", "UTF-8"),
        ("huge.txt", "2 MB"),
        ("no", "no file"),
        ("", "no file"),
    ):
        with pytest.raises((ValueError, FileNotFoundError), match=cause):
            read_file(path)
