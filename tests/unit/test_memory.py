from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from petit_agent import ScriptedModel, run_agent
from petit_agent.messages import cut_short, say
from petit_agent.messages.rules import broken_rule
from petit_agent.simulated import staged_summarizer
from petit_agent.taught.memory import recall, remember, summarize, window

SYSTEM = {"role": "system", "content": "Be brief."}


def user(text):
    return {"role": "user", "content": text}


@given(st.lists(st.lists(st.integers(1, 3), max_size=2), max_size=4), st.integers(0, 20))
def test_a_window_is_the_longest_valid_end_of_the_history(exchanges, size):
    history = [SYSTEM]
    for turns in exchanges:
        model = ScriptedModel([*([("ping", {})] * calls for calls in turns), "done"])
        history = run_agent("go", model, {"ping": lambda: "pong"}, history=history).messages
    before = deepcopy(history)
    first, *rest = window(history, size)
    endings = [history[i:] for i, message in enumerate(history) if message["role"] == "user"]
    latest = endings[-1] if endings else []
    assert (first, rest) == (SYSTEM, next((end for end in endings if len(end) <= size), latest))
    assert broken_rule([first, *rest, user("next")]) is None
    assert history == before


def test_a_name_survives_summary_after_summary():
    writer, summary = staged_summarizer(), ""
    for text in "Hi. My name is Camille.", "I work at Acme.", "Nice day.":
        summary = summarize(writer, summary, [user(text), {"role": "assistant", "content": None}])
    assert summary == "My name is Camille. I work at Acme."


@pytest.mark.parametrize("reply", [say(""), cut_short("My name"), ("get_time", {})])
def test_half_a_summary_never_replaces_a_whole_one(reply):
    with pytest.raises(ValueError, match="keep the messages"):
        summarize(ScriptedModel([reply]), "My name is Camille.", [user("Hello")])


def test_facts_are_kept_on_disk_as_plain_values(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert recall() == "Nothing is saved yet."
    remember("city", "Lyon")
    remember(" City", "Orléans")
    remember("o'clock", "'); DROP TABLE facts; --")
    assert recall().splitlines() == ["city = Orléans", "o'clock = '); DROP TABLE facts; --"]
    (tmp_path / "workspace/memory/facts.db").unlink()
    assert recall() == "Nothing is saved yet."


def test_the_window_keeps_developer_messages():
    messages = [{"role": role} for role in ("developer", "user", "assistant", "user")]
    assert window(messages, 1) == [messages[0], messages[3]]
