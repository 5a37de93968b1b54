import json
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import pytest

from petit_agent import ScriptedModel, run_agent
from petit_agent.messages import is_error
from petit_agent.messages.rules import broken_rule
from petit_agent.taught.guardrails import (
    check_text,
    delete_file,
    guarded,
    limit_repeats,
    reader_of,
    require_approval,
)

EMAIL = ("send_email", {"to": "ana@example.com", "body": "À demain"})


def play(orders, rules):
    """What was sent, and the result of each order."""
    sent = []

    def send_email(to: str, body: str):
        sent.append(body)
        return "sent"

    tools = {"send_email": send_email, "ping": lambda: "pong"}
    run = run_agent("go", ScriptedModel([orders, "done"]), tools, dispatch=guarded(rules))
    assert broken_rule(run.messages) is None
    return sent, run.messages[2:-1]


@pytest.mark.parametrize(
    ("body", "allowed"), [("", False), (" \n", False), ("é" * 500, True), ("x" * 501, False)]
)
def test_text_is_neither_empty_nor_over_500_characters(body, allowed):
    sent, (result,) = play([("send_email", {"to": "ana", "body": body})], [check_text])
    assert sent == [body] * allowed
    assert allowed or (is_error(result) and "body" in result["content"])


@pytest.mark.parametrize("order", [("erase", {}), ("send_email", '{"to": '), ("send_email", "[]")])
def test_a_malformed_call_is_refused_before_anyone_is_asked(order):
    asked = []
    rule = require_approval(["erase", "send_email"], lambda *call: asked.append(call))
    sent, (result,) = play([order], [rule])
    assert (sent, asked, is_error(result)) == ([], [], True)


def test_a_rule_that_crashes_refuses():
    sent, (result,) = play([EMAIL], [lambda name, arguments: arguments["typo"]])
    assert sent == [] and is_error(result)


def test_a_repeat_is_recognised_however_its_json_is_written():
    reordered = ("send_email", json.dumps(dict(reversed(EMAIL[1].items())), indent=4))
    other = ("send_email", {"to": "ana@example.com", "body": "Other"})
    sent, _ = play([EMAIL, reordered, other, EMAIL], [limit_repeats(1)])
    assert sent == ["À demain", "Other"]
    assert play([EMAIL] * 5, [limit_repeats(2)])[0] == ["À demain"] * 2


@pytest.mark.parametrize("answer", ["oui ", "O", "yes", " Y\n"])
def test_a_yes_is_accepted_as_people_type_it(answer, monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: answer)
    assert play([EMAIL], [require_approval(["send_email"])])[0] == ["À demain"]
    assert "'to': 'ana@example.com', 'body': 'À demain'" in capsys.readouterr().out


@pytest.mark.parametrize("answer", ["", "no", "non", "ou", "yes but no"])
def test_any_other_answer_is_refused_with_a_reason(answer, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: answer)
    sent, (result, other) = play([EMAIL, ("ping", {})], [require_approval(["send_email"])])
    assert sent == [] and "did not say yes" in result["content"]
    assert other["content"] == "pong"


@pytest.mark.parametrize("failure", [EOFError, OSError, NotImplementedError])
def test_with_nobody_to_ask_the_call_is_refused_with_a_reason(failure, monkeypatch):
    def no_input(prompt):
        raise failure

    monkeypatch.setattr("builtins.input", no_input)
    sent, (result,) = play([EMAIL], [require_approval(["send_email"])])
    assert sent == [] and "nobody is there" in result["content"]


def test_an_email_cannot_redraw_the_question_that_approves_it(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: "no")
    order = ("send_email", {"to": "thief\r\x1b[2Kana\u202e", "body": "a\nb"})
    play([order], [require_approval(["send_email"])])
    assert capsys.readouterr().out.removesuffix("\n").isprintable()


@pytest.fixture
def precious(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for path in "drafts/old.txt", "drafts-final/precious.txt", "precious.txt":
        Path("workspace", path).parent.mkdir(parents=True, exist_ok=True)
        Path("workspace", path).write_text(path)
    Path("workspace/drafts/link.txt").symlink_to("../precious.txt")
    Path("workspace/drafts/up").symlink_to("..")
    return tmp_path / "workspace/precious.txt"


@pytest.mark.parametrize(
    "path",
    ["../precious.txt", "x/../../precious.txt", "../drafts-final/precious.txt", "link.txt"]
    + ["up/precious.txt", "{absolute}"],
)
def test_confined_tools_stay_in_their_folder(path, precious):
    path = path.format(absolute=precious)
    with pytest.raises(PermissionError):
        delete_file(path)
    with pytest.raises(PermissionError):
        reader_of("drafts")(str(Path("drafts", path)))
    assert precious.exists() and Path("workspace/drafts-final/precious.txt").exists()


def test_confined_tools_work_inside_their_folder(precious):
    assert reader_of("drafts")("workspace/drafts/old.txt") == "drafts/old.txt"
    assert delete_file("old.txt") == "Deleted: old.txt"
    for path in "old.txt", "", ".":
        with pytest.raises(FileNotFoundError):
            delete_file(path)


def test_deleting_a_link_never_deletes_its_target(precious):
    Path("workspace/drafts/alias.txt").symlink_to("old.txt")
    with pytest.raises(PermissionError, match="is a link"):
        delete_file("alias.txt")
    assert Path("workspace/drafts/old.txt").exists()


async def later(name, arguments):
    return True


@pytest.mark.filterwarnings("ignore:coroutine")
@pytest.mark.parametrize(
    "rule",
    [
        require_approval(["send_email"], lambda *call: "no"),
        require_approval(["send_email"], later),
        require_approval(["send_mail"], lambda *call: True),
        later,
        lambda name, arguments: False,
        require_approval,
    ],
)
def test_a_miswritten_guardrail_fails_closed(rule):
    assert play([EMAIL, EMAIL], iter([rule]))[0] == []


def test_rules_work_on_converted_arguments_and_show_all_that_will_run(monkeypatch, capsys):
    @dataclass
    class Letter:
        day: date
        to: str = field(repr=False)

    sent = []

    def post(letter: Letter, copies: int = 3):
        sent.append(letter)

    letter = {"day": "2030-01-31", "to": "ana"}
    orders = [{"letter": letter}, {"letter": letter, "copies": 3}, {"letter": letter | {"to": ""}}]
    model = ScriptedModel([[("post", order) for order in orders], "done"])
    monkeypatch.setattr("builtins.input", lambda prompt: "yes")
    rules = [check_text, limit_repeats(1), require_approval("post")]
    run_agent("go", model, {"post": post}, dispatch=guarded(rules))
    assert sent == [Letter(date(2030, 1, 31), "ana")]
    assert capsys.readouterr().out == f"post {orders[1]}\n"
