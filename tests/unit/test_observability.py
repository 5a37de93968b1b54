import logging
import re

import pytest

from petit_agent import ScriptedModel
from petit_agent.messages import cut_short
from petit_agent.taught.guardrails import guarded
from petit_agent.taught.observability import log, observed_run


def echo(text: str):
    if text == "private!":
        raise ValueError(text)
    return text


@pytest.fixture
def lines(monkeypatch, caplog):
    monkeypatch.setattr(log, "handlers", [])
    monkeypatch.setattr(log, "propagate", True)
    caplog.set_level(logging.INFO, log.name)
    return lambda: [re.sub(r"^\w{8} | ms=\d+$", "", line) for line in caplog.messages]


def test_each_step_is_logged_without_its_text(lines, caplog):
    orders = [("echo", {"text": "private"}), ("echo", {"text": "private!"}), ("private\nx", {})]
    run = observed_run("private", ScriptedModel([orders, "private"]), {"echo": echo})
    sizes = [len(message["content"]) for message in run.messages[2:5]]
    assert lines() == [
        "request started",
        "model started",
        "model completed messages=1",
        "echo started",
        "echo completed size=7",
        "echo started",
        f"echo failed size={sizes[1]} error=tool_error",
        "unknown_tool started",
        f"unknown_tool failed size={sizes[2]} error=tool_error",
        "model started",
        "model completed messages=5",
        "request completed",
    ]
    assert all(("failed" in each.message) == (each.levelname == "ERROR") for each in caplog.records)
    assert all("started" in line or " ms=" in line for line in caplog.messages)


def test_each_request_has_one_id_of_its_own(lines, caplog):
    for _ in range(2):
        observed_run("hi", ScriptedModel(["hello"]), {})
    ids = [line.split()[0] for line in caplog.messages]
    assert ids == [ids[0]] * 4 + [ids[4]] * 4 and ids[0] != ids[4]


@pytest.mark.parametrize(
    ("reply", "reason"), [(("echo", {"text": "a"}), "max_steps"), (cut_short("a"), "truncated")]
)
def test_a_run_with_no_answer_is_a_failure(reply, reason, lines):
    observed_run("hi", ScriptedModel([reply], repeat=True), {"echo": echo}, max_steps=2)
    assert lines()[-1] == f"request failed error={reason}"


def test_a_models_error_is_logged_by_type_and_raised(lines):
    def down(messages, schemas):
        raise TimeoutError("private")

    with pytest.raises(TimeoutError):
        observed_run("hi", down, {})
    assert lines()[2:] == [
        "model failed messages=1 error=TimeoutError",
        "request failed error=TimeoutError",
    ]


def test_a_guardrails_refusal_shows_in_the_log(lines):
    model = ScriptedModel([("echo", {"text": "a"}), "done"])
    observed_run("hi", model, {"echo": echo}, dispatch=guarded([lambda name, arguments: 1 / 0]))
    assert lines()[4].startswith("echo failed")
