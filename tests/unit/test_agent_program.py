"""agent.py as a process of its own, against a mock provider."""

import json
import subprocess
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

from petit_agent.capstone.agent_file import agent_recipe
from petit_agent.capstone.export import export
from petit_agent.language import set_language
from petit_notebooks.source import read_lesson
from tests.agent_program import ask, converse, service, start
from tests.mock_provider import KEY, MockProvider, chat_reply

COIN = "\ndef flip_coin():\n    return 'heads'\nTOOLS['flip_coin'] = flip_coin"
# Each is a reply, its status, and what the reader must be told.
FAILURES = [
    (chat_reply("error", content="Half"), 200, "ended with “error”"),
    (chat_reply("content_filter: RECITATION", content="Half"), 200, "No answer"),
    (chat_reply("length", content="Half"), 200, "No answer"),
    (chat_reply(content=""), 200, "is empty"),
    ({"choices": []}, 200, "not in the format"),
    ("<html>", 200, "did not reply in JSON"),
    ({"error": "Unexpected endpoint"}, 200, "Unexpected endpoint"),
    ({"error": f"No such model for {KEY}"}, 404, "No such model for ***"),
    ({"error": "CORS requests are not allowed for this Organization"}, 401, "CORS requests are"),
    ("error code: 1010", 403, "blocks this request"),
]


@pytest.fixture(scope="module")
def text():
    set_language("en")
    (tools,) = read_lesson("05-read-file", "en").exercises
    return export(agent_recipe(), {tools.id: tools.solution + COIN}).file.text


@pytest.fixture
def program(text, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/agent.py").write_text(text, encoding="utf-8")
    return tmp_path / "home/agent.py"


@pytest.fixture
def provider():
    with MockProvider() as provider:
        yield provider


def post(url, body, headers=None):
    body = json.dumps({"question": body}).encode() if isinstance(body, str) else body
    try:
        reply = urllib.request.urlopen(urllib.request.Request(url, body, headers or {}), timeout=60)
    except urllib.error.HTTPError as error:
        reply = error
    with reply:
        return reply.status, json.load(reply)


def test_it_names_the_missing_variable_and_explains_itself(program, provider):
    result = ask(program, "Hello", None)
    assert result.returncode == 1 and result.stderr.startswith("PETIT_AGENT_BASE_URL is not set")
    options = start(program, ["Hello"], provider.url)
    del options["env"]["PETIT_AGENT_MODEL"]
    assert "PETIT_AGENT_MODEL is not set" in subprocess.run(**options, capture_output=True).stderr
    assert "11434" in ask(program, "--help", None).stdout


def test_it_says_where_the_workspace_goes_and_then_reads_it(program, provider):
    folder = program.with_name("workspace")
    assert str(folder.resolve()) in ask(program, "Hello", provider.url).stderr
    folder.mkdir()
    (folder / "notes.txt").write_text("Basil", encoding="utf-8")
    result = ask(program, "Read the file notes.txt", provider.url)
    assert "Basil" in result.stdout and result.stderr == ""


def test_a_conversation_remembers_its_answers_and_outlives_each_failure(program, provider):
    provider.will(chat_reply(content=[{"type": "text", "text": "Hello Zoe"}]))
    for body, status, _told in FAILURES:
        provider.will(body, status)
    provider.will(chat_reply(content=f"Zoe, {KEY}"))
    result = converse(program, ["I am Zoe", *["Go on"] * len(FAILURES), "Who?"], provider.url)
    assert (result.returncode, result.stdout.replace("> ", "")) == (0, "Hello Zoe\nZoe, ***\n\n")
    told = result.stderr.splitlines()[-len(FAILURES) :]
    assert [line for line, row in zip(told, FAILURES, strict=True) if row[2] not in line] == []
    system, *history = provider.last["messages"]
    assert system["role"] == "system" and "helpful assistant" in system["content"]
    assert [message["content"] for message in history] == ["I am Zoe", "Hello Zoe", "Who?"]
    assert provider.requests[0].headers["User-Agent"] == "petit-agent"


def test_a_failed_reply_to_one_question_is_a_failed_command(program, provider):
    provider.will(chat_reply("error", content="Half"))
    result = ask(program, "Hi", provider.url)
    assert (result.returncode, result.stdout) == (1, "") and "Traceback" not in result.stderr


def test_it_moves_to_the_responses_api_when_told_to(program, provider):
    advice = "Function tools are not supported in /v1/chat/completions. Use /v1/responses."
    provider.will({"error": {"message": advice}}, 400)
    assert "42" in ask(program, "What is 7*6?", provider.url).stdout
    assert [it.path for it in provider.requests[1:]] == ["/v1/responses"] * 2


def test_the_service(program, provider):
    with service(program, provider.url) as url:
        for body, headers, status in [
            (b"{", {}, 400),
            (b'{"question": 3}', {}, 400),
            (b"", {"Content-Length": "100000"}, 413),
            ("Hi", {"Origin": "https://example.com"}, 403),
        ]:
            assert post(url, body, headers)[0] == status
        assert provider.requests == []

        for body, status, told in FAILURES:
            provider.will(body, status)
            status, reply = post(url, "Hi")
            assert status == 502 and told in reply["error"]

        assert "nobody is there" in post(url, "Flip a coin")[1]["answer"]

        with ThreadPoolExecutor(20) as clients:
            replies = clients.map(lambda n: post(url, f"What is {n}*1000?"), range(1, 21))
        for n, (status, reply) in enumerate(replies, 1):
            assert status == 200 and reply["answer"].endswith(f"{n}000")
        assert [it["role"] for it in provider.last["messages"]].count("user") == 1
