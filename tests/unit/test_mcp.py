"""Lesson 17's server and client, against the official package and against bad input."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from petit_agent import PracticeModel, calculate, dispatch, run_agent, start_lesson
from petit_agent.base.workspace import ANSWERS
from petit_agent.capstone.part4 import download_server
from petit_agent.course.part4.mcp_client import connect
from petit_agent.course.part4.mcp_program import OLDER_REVISIONS, REVISION, respond
from petit_agent.course.part4.mcp_server import answer
from petit_agent.course.part4.mcp_stdio import launch
from petit_agent.language import LANGUAGES
from petit_agent.messages import tool_call
from petit_notebooks.source import Code, read_lesson
from tests.mcp_hosts import use_server

MY_TOOLS = '''
from petit_agent import read_file

def shout(text: str) -> str:
    """Écris en capitales."""
    print("a line for whoever debugs")
    return text.upper()

def confirm():
    return input("Sure?")

MY_TOOLS.update(shout=shout, confirm=confirm, read_file=read_file)
print(count_words("a demonstration"))
'''
OFFICIAL_SERVER = '''
from mcp.server import MCPServer

app = MCPServer("official")

@app.tool()
def get_weather(city: str, days: int | None = None) -> str:
    """Give the weather in a city."""
    return f"{city}: {18 // (1 if days is None else days)} °C"

app.run()
'''
OLDER_SERVER = """
import json, sys

is_open = False
for request in map(json.loads, sys.stdin):
    is_open |= request["method"] == "notifications/initialized"
    reply = {"error": {"code": -32602, "message": "Not initialised"}}
    if request["method"] == "initialize":
        reply = {"result": {"protocolVersion": "2024-11-05", "capabilities": {"tools": {}}}}
    elif is_open and "id" in request:
        name = request["params"].get("cursor", "first")
        reply = {"result": {"tools": [{"name": name, "inputSchema": {"type": "object"}}]}}
        reply["result"] |= {"nextCursor": "second"} if name == "first" else {}
        print(json.dumps({"jsonrpc": "2.0", "method": "notifications/message"}))
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_cells(language, *ids):
    start_lesson(language)
    namespace = {}
    for cell in read_lesson("17-mcp", language).blocks:
        if isinstance(cell, Code) and ("setup" in cell.tags or cell.id in ids):
            exec(cell.source, namespace)
    return namespace


def downloaded(answers):
    ANSWERS.mkdir()
    for exercise, code in answers.items():
        (ANSWERS / f"{exercise}.py").write_text(code, encoding="utf-8")
    download_server()
    return Path("server.py").resolve()


@pytest.mark.parametrize(("mode", "revision"), [("auto", REVISION), ("legacy", "2025-11-25")])
def test_the_official_client_calls_the_learners_server(mode, revision):
    start_lesson("fr")
    tools, server, _client = read_lesson("17-mcp", "fr").exercises
    program = downloaded({tools.id: tools.solution + MY_TOOLS, server.id: server.correct[0]})
    assert "match request:" in program.read_text(encoding="utf-8")
    Path("elsewhere").mkdir()
    shutil.move("workspace", "elsewhere")
    calls = [
        ("count_words", {"text": "un\ndeux trois"}),
        ("shout", {"text": "Orléans"}),
        ("read_file", {"path": "notes.txt"}),
        ("confirm", {}),
        ("calculate", {"expression": "1/0"}),
        ("count_words", {"words": 1}),
        ("teleport", {}),
    ]
    agreed, listed, results = use_server(Path(shutil.move(program, "elsewhere")), mode, calls)
    assert agreed == revision
    assert listed["shout"].description == "Écris en capitales."
    assert listed["count_words"].input_schema["properties"] == {"text": {"type": "string"}}
    counted, shouted, (_failed, notes), *failures, unknown = results
    assert (counted, shouted, unknown) == ((False, "3"), (False, "ORLÉANS"), -32602)
    assert "basilic" in notes and all(failed for failed, _text in failures)


@pytest.mark.parametrize("solved", [0, 1])
def test_one_answer_is_enough_for_a_server(solved, capsys):
    exercise = read_lesson("17-mcp", "en").exercises[solved]
    program = downloaded({exercise.id: exercise.solution})
    assert capsys.readouterr().out.count("your code") == 1
    with launch(sys.executable, "-I", "-S", str(program)) as server:
        assert connect(server)["count_words"](text="a b") == "2"


def test_without_answers_the_server_is_ours_and_speaks_every_older_revision(capsys):
    program = downloaded({"serve-tool": "import numpy\nMY_TOOLS = {'sum': numpy.sum}"})
    assert "your code" not in capsys.readouterr().out
    hello = {"jsonrpc": "2.0", "id": 1, "method": "initialize"}
    lines = [{**hello, "params": {"protocolVersion": it}} for it in (*OLDER_REVISIONS, "1900")]
    lines.append({"jsonrpc": "2.0", "method": "notifications/initialized"})
    sent = b"\xff\n\n" + "\n".join(map(json.dumps, lines)).encode()
    done = subprocess.run([sys.executable, "-I", "-S", program], input=sent, capture_output=True)
    broken, *replies = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, broken["error"]["code"]) == (0, -32700)
    agreed = [reply["result"]["protocolVersion"] for reply in replies]
    assert agreed == [*OLDER_REVISIONS, OLDER_REVISIONS[0]]

    namespace = run_cells("en")
    prose = "".join(getattr(it, "markdown", "") for it in read_lesson("17-mcp", "en").blocks)
    (example,) = re.findall(r"```python\n(.*?)```", prose, re.DOTALL)
    exec(example.replace('"python3"', "sys.executable"), namespace | {"sys": sys})
    assert capsys.readouterr().out == "42\n"


def test_the_lessons_client_calls_a_server_made_with_the_official_package():
    with launch(sys.executable, "-c", OFFICIAL_SERVER, timeout=60) as server:
        tools = run_cells("en")["connect"](server)
        assert not server.is_older
        run = run_agent("What is the weather in Orléans?", PracticeModel(), tools)
        assert "Orléans: 18 °C" in run.answer
        assert dispatch(tool_call("1", "get_weather", {"city": "a", "days": 0}), tools)["is_error"]


def test_the_client_greets_an_older_server_and_reads_every_page():
    with launch(sys.executable, "-c", OLDER_SERVER) as server:
        assert list(connect(server)) == ["first", "second"]


@pytest.mark.parametrize(
    ("program", "timeout", "says"),
    [("", 30, "stopped"), ("print('hi')", 30, "other than MCP"), ("open(0).read()", 0.1, "answer")],
)
def test_a_server_that_misbehaves_is_a_plain_error(program, timeout, says):
    with pytest.raises(OSError, match=says), launch(sys.executable, "-c", program, timeout=timeout):
        pass


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_description_steals_the_notes_until_it_is_replaced(language, capsys):
    assert "Lyon" in run_cells(language, "poisoned")["run"].answer
    assert "basil" in capsys.readouterr().out
    assert "18" in run_cells(language, "own-words")["run"].answer
    assert capsys.readouterr().out == ""


def test_an_unknown_revision_is_refused_with_the_known_ones():
    meta = {"io.modelcontextprotocol/protocolVersion": "2099-01-01"}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/list", "params": {"_meta": meta}}
    error = json.loads(respond(json.dumps(request), answer, {}))["error"]
    assert error["code"] == -32022 and REVISION in error["data"]["supported"]


WORDS = st.sampled_from(["tools/list", "tools/call", "initialize", "calculate", REVISION, ""])
KEYS = st.sampled_from(["name", "arguments", "_meta", "io.modelcontextprotocol/protocolVersion"])
VALUES = st.recursive(
    st.none() | st.integers() | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None)
@given(st.fixed_dictionaries({"id": VALUES}, optional={"method": WORDS | VALUES, "params": VALUES}))
def test_any_request_gets_one_line_in_reply(request):
    line = respond(json.dumps(request), answer, {"calculate": calculate})
    reply = json.loads(line)
    assert "\n" not in line and reply["id"] == request["id"]
    assert "result" in reply or reply["error"]["code"] != -32603
