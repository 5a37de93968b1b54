import builtins
from pathlib import Path

import pytest

from petit_agent.course.checks import grade
from petit_agent.display.errors import explain, short_traceback
from petit_agent.language import set_language


def advice(source, exercise="predict-word"):
    return grade(exercise, source).mistake.advice


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("", "must define `predict`"),
        ("predict = 3", "must be a function"),
        ("from petit_agent import calculate as predict", "that you write"),
        ("def predict(text, word):\nreturn 1", "Line 2: Check the spaces"),
        ("def predict(text, word):\n    return wrod", "Did you mean `word`?"),
        ("def predict(text, word):\n    word.upper()", "is a `return` missing"),
        ("def predict(text, word):\n    return ____", "Line 2: There is still a blank"),
        ("while True: pass", "never ends"),
        ("while True:\n    try: 1/0\n    except: pass", "never ends"),
        ("def predict(text, word):\n    exit()", "quits Python"),
        ("input()", "raised an error"),
    ],
)
def test_usual_slips_get_their_own_advice(source, expected):
    assert expected in advice(source)


def test_a_check_leaves_everything_as_it_was(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("workspace").mkdir()
    Path("workspace/notes.txt").write_text("mine")
    real_input = builtins.input
    advice("open('workspace/notes.txt', 'w').close()\nprint('noise')\nset_here = 1")
    assert (Path.cwd(), Path("workspace/notes.txt").read_text()) == (tmp_path, "mine")
    assert (capsys.readouterr().out, builtins.input) == ("", real_input)
    assert "does not know `set_here`" in advice("set_here")


def test_a_failure_points_at_the_faulty_turn():
    source = """
from petit_agent import describe_tools, dispatch
def my_agent(goal, model, tools):
    messages = [{"role": "user", "content": goal}]
    while True:
        try:
            reply = model(messages, describe_tools(tools))
            messages.append(dispatch(reply["tool_calls"][0], tools))
        except Exception:
            pass
"""
    verdict = grade("fix-loop", source)
    assert verdict.mistake.actual == "user → tool"
    assert verdict.trace.turns[verdict.mistake.turn].sent[-1]["role"] == "tool"


def raised(source, namespace):
    with pytest.raises(Exception) as caught:
        exec(compile(source, "cell", "exec"), namespace)
    return caught.value


@pytest.mark.parametrize(
    ("source", "english", "french"),
    [
        ("if True:\nprint(1)", "spaces", "espaces"),
        ("if True\n    pass", "colon", "deux-points"),
        ("print(“hi”)", "curly quote", "guillemet courbe"),
        ("print('l'heure')", "apostrophe", "apostrophe"),
        ("print((1)", "brackets", "parenthèses"),
        ("pritn(1)", "mean `print`", "dire `print`"),
        ("[].apend(1)", "mean `append`", "dire `append`"),
        ("def f(): 1\nf()[0]", "`return` is missing", "manque un `return`"),
        ("x = ____", "blank", "trou"),
        ("x = __word__", "underscores", "tirets bas"),
        ("raise 'no'", "ValueError", "ValueError"),
    ],
)
def test_help_with_errors(source, english, french):
    assert english in explain(raised(source, {}))
    set_language("fr")
    assert french in explain(raised(source, {}))


def test_a_traceback_has_none_of_our_frames():
    namespace = {}
    error = raised("from petit_agent import calculate\ncalculate('1/0')", namespace)
    assert short_traceback(error, namespace)[1:] == [
        '  File "this cell", line 2, in <module>',
        "ValueError: division by zero.",
    ]
