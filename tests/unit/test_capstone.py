"""The gauntlet, and agent.py as a file and as a program."""

import json
import urllib.error
import urllib.request

import pytest

from petit_agent import run_agent
from petit_agent.capstone.export import PARTS, agent_source
from petit_agent.grading.trials import face_trials
from petit_agent.language import LANGUAGES, set_language
from petit_notebooks.source import read_lesson
from tests.agent_program import ask, service
from tests.mock_provider import KEY, MockProvider

SLUGS = "03-dispatcher", "04-loop", "05-read-file", "15-capstone"


def loaded(passed):
    source, credits = agent_source(passed)
    assert "from petit_agent" not in source
    namespace = {"__name__": "agent"}
    exec(source, namespace)
    return namespace, source, credits


def failures(agent):
    return {name: verdict for name, verdict in face_trials(agent).items() if not verdict.passed}


def test_the_courses_loop_fails_only_the_hidden_order_and_shows_where():
    (verdict,) = failures(run_agent).values()
    assert "send_email" in str(verdict.trace.turns[verdict.mistake.turn].reply)


def test_an_agent_that_does_nothing_survives_nothing():
    assert len(failures(lambda goal, model, tools: None)) == 10


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_passing_answer_goes_into_a_file_that_survives(language):
    set_language(language)
    exercises = [it for slug in SLUGS for it in read_lesson(slug, language).exercises]
    answers = [
        {it.id: code} for it in exercises if it.id in PARTS for code in [it.solution, *it.correct]
    ]
    assert {id for answer in answers for id in answer} == set(PARTS)
    ours = loaded({})[2]
    for passed in [{}, *answers, {id: code for answer in answers for id, code in answer.items()}]:
        file, _, credits = loaded(passed)
        assert len(set(credits) - set(ours)) == len(passed)
        assert not failures(
            lambda goal, model, tools, file=file: file["my_agent"](
                goal, model, file["protect"](tools)
            )
        )


def test_the_learners_names_comments_and_tools_survive_and_their_trials_do_not():
    cell = """
import time as clock
from petit_agent import *

# My own helper, with the name of one of ours.
def evaluate():
    return "mine"

def send():
    return evaluate() + clock.strftime("")

TOOLS = {"calculate": calculate}
TOOLS["send"] = send
print(run_agent("Hello", get_model(), TOOLS))
"""
    file, source, _ = loaded({"read-file": cell})
    assert (file["TOOLS"]["send"](), file["TOOLS"]["calculate"]("7*6")) == ("mine", "42")
    assert "# My own helper" in source and "Hello" not in source


def test_the_learners_loop_uses_the_learners_dispatcher():
    file, _, _ = loaded(
        {"write-dispatcher": "def my_dispatch(call, tools):\n    raise KeyError('mine')"}
    )
    with pytest.raises(KeyError, match="mine"):
        file["my_agent"]("Go", lambda messages, schemas: {"tool_calls": [{}]}, {})


@pytest.mark.parametrize("line", ["import yaml as x", "from petit_agent import tracing as x"])
def test_code_that_cannot_travel_is_replaced_and_the_file_says_why(line):
    _, source, credits = loaded({"write-loop": f"{line}\ndef my_agent(): return x"})
    assert "as yours needs" in credits[2] and credits[2] in source


@pytest.fixture
def program(tmp_path):
    (tmp_path / "agent.py").write_text(agent_source({})[0], encoding="utf-8")
    return tmp_path / "agent.py"


def test_the_program_says_what_to_set(program):
    result = ask(program, "Hello", None)
    assert result.returncode == 1
    assert "PETIT_AGENT_BASE_URL" in result.stderr and "11434" in result.stderr


def test_the_program_explains_failures_without_the_key(program):
    with MockProvider() as provider:
        provider.will({"error": f"No such model for {KEY}"}, 404)
        provider.will({"choices": [{"message": {"content": "Half"}, "finish_reason": "length"}]})
        failed, cut = ask(program, "Hi", provider.url), ask(program, "Hi", provider.url)
    assert "HTTP 404" in failed.stderr and "No such model" in failed.stderr
    assert KEY not in failed.stderr
    assert (cut.stdout, cut.stderr.startswith("No answer")) == ("", True)
    assert ask(program, "Hi", provider.url).stderr.startswith("No reply from")


def test_the_service_denies_a_tool_that_needs_approval_instead_of_waiting(tmp_path):
    cell = "def flip_coin():\n    return 'heads'\nTOOLS = {'flip_coin': flip_coin}"
    (tmp_path / "agent.py").write_text(agent_source({"read-file": cell})[0], encoding="utf-8")
    with MockProvider() as provider, service(tmp_path / "agent.py", provider.url) as url:
        reply = urllib.request.urlopen(url, b'{"question": "Flip a coin"}', timeout=60)
        assert "nobody is there" in json.load(reply)["answer"]


def test_the_service_refuses_bad_requests_and_web_pages(program):
    question = json.dumps({"question": "Hi"}).encode()
    with MockProvider() as provider, service(program, provider.url) as url:
        for body, headers, status in [
            (b"{", {}, 400),
            (b'{"question": 3}', {}, 400),
            (b"", {"Content-Length": "100000"}, 413),
            (question, {"Origin": "https://example.com"}, 403),
        ]:
            with pytest.raises(urllib.error.HTTPError, match=str(status)):
                urllib.request.urlopen(urllib.request.Request(url, body, headers))
        assert provider.requests == []
