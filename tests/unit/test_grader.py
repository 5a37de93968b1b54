import builtins
from pathlib import Path

import pytest

from petit_agent.course.checks import grade
from petit_agent.display.errors import explain, short_traceback
from petit_agent.grading.grader import judged
from petit_agent.grading.verdict import Mistake, Verdict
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
        ("def predict(text, word):\n\u00a0\u00a0return 1", "Line 2: This line has a no-break"),
        ("!pip install numpy", "Line 1: A line that starts with `!`"),
        ("import no_such_module", "no module `no_such_module`"),
        ("def predict(text, word):\n    return ValueError(word)", "returns an error"),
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
        ("x\u00a0= 1", "no-break space", "espace insécable"),
        ("x =\u200b 1", "U+200B", "U+200B"),
        ("file.read_text()", "`file = …`", "`file = …`"),
        ("name = 1\ndef f(d):\n name = d[name]\nf({})", '`"name"`', '`"name"`'),
        ("n = 0\ndef f():\n n += 1\nf()", "`global`", "`global`"),
        ("def f(n):\n def g():\n  n += 1\n g()\nf(0)", "`nonlocal`", "`nonlocal`"),
        ("{'content': 1}.content", '`["content"]`', '`["content"]`'),
        ("x = [{}]; x['name']", "a list", "une liste"),
    ],
)
def test_help_with_errors(source, english, french):
    assert english in explain(raised(source, {}))
    set_language("fr")
    assert french in explain(raised(source, {}))


@pytest.mark.parametrize(
    ("source", "false_cause"),
    [
        ("file.read_text()", "filter"),
        ("def f(d):\n name = d[name]\nf({})", "nonlocal"),
        ("raise KeyError('no such person')", "key"),
        ("x = []; x['name']", "JSON"),
        ("'a' + str.split('b')", "numbers"),
        ("if 1: pass\nelse 2 > 1: pass", "colon"),
        ("def 1", "comma"),
    ],
)
def test_help_names_no_cause_that_the_error_does_not_show(source, false_cause):
    assert false_cause not in (explain(raised(source, {})) or "")


def test_the_same_code_gets_the_same_cases_and_other_code_gets_others():
    source = "def predict(text, word):\n    return 'dog'"
    given = [grade("predict-word", code).mistake.given for code in (source, source, f"{source} ")]
    assert given[0] == given[1] != given[2]


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        ("def f(items):\n    return items.pop()", "changed what it was given"),
        ("kept = []\ndef f(items):\n    kept.extend(items)\n    return kept", "second time"),
        ("def f(items):\n    return items[0]", "not the expected result"),
    ],
)
def test_a_comparison_sees_side_effects_as_well_as_wrong_results(function, expected):
    def judge(attempt):
        attempt.compare("f", max, [([1],), ([1, 2],)])

    assert judged(judge, "def f(items):\n    return sorted(items)[-1]").passed
    assert expected in judged(judge, function).mistake.advice


def test_long_texts_are_shown_from_where_they_differ():
    start = "a" * 50_000
    shown = str(Verdict(Mistake("", actual=f"{start}cut", expected=f"{start}whole")))
    assert "acut" in shown and "awhole" in shown and len(shown) < 1000


def test_a_traceback_has_none_of_our_frames():
    namespace = {}
    error = raised("from petit_agent import calculate\ncalculate('1/0')", namespace)
    assert short_traceback(error, namespace)[1:] == [
        '  File "this cell", line 2, in <module>',
        "ValueError: division by zero.",
    ]
