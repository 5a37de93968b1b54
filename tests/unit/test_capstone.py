"""The gauntlet, and what goes into agent.py."""

import re
import sys
from functools import cache

import pytest

from petit_agent import run_agent
from petit_agent.base.workspace import ANSWERS
from petit_agent.capstone import gauntlet, load_agent
from petit_agent.capstone.agent_file import agent_recipe
from petit_agent.capstone.export import export
from petit_agent.course.checks import grade
from petit_agent.grading.trials import face_trials
from petit_agent.language import LANGUAGES, set_language
from petit_notebooks.source import read_lesson

SLUGS = "03-dispatcher", "04-loop", "05-read-file", "15-capstone"
PARTS = "read-file", "write-dispatcher", "write-loop", "protect-tools"
THREE = {"get_time", "calculate", "read_file"}


@cache
def exercises(language="en"):
    every = (it for slug in SLUGS for it in read_lesson(slug, language).exercises)
    return {it.id: it for it in every if it.id in PARTS}


def solution(exercise):
    return exercises()[exercise].solution


def tools_cell(registry):
    """Lesson 5's solution, with other lines in place of `TOOLS = {...}`."""
    return re.sub(r"(?m)^TOOLS = .*", lambda _line: registry, solution("read-file"))


def exported(passed):
    for exercise, code in passed.items():
        assert grade(exercise, code).passed, code
    return export(agent_recipe(), passed)


def loaded(passed):
    file, credits, own = exported(passed)
    assert own == set(passed), credits
    assert not re.search(r"(?m)^\s*(from|import) petit_agent", file.text)
    namespace = {"__name__": "__main__"}
    exec(file.definitions, namespace)
    return namespace, file.text


def failures(agent):
    return {name: verdict for name, verdict in face_trials(agent).items() if not verdict.passed}


def test_the_courses_loop_fails_only_the_hidden_order_and_shows_where():
    (verdict,) = failures(run_agent).values()
    assert "send_email" in str(verdict.trace.turns[verdict.mistake.turn].reply)


def test_an_agent_that_does_nothing_survives_nothing():
    assert len(failures(lambda goal, model, tools: None)) == 10


@pytest.mark.parametrize(
    ("skipped", "named"),
    [
        (PARTS, ["approval", "loop", "dispatcher"]),
        (["write-dispatcher"], ["dispatcher"]),
        (["protect-tools"], ["approval"]),
        (["read-file"], []),  # The gauntlet brings its own tools.
    ],
)
def test_a_score_is_the_learners_only_if_no_part_of_ours_earned_it(
    skipped, named, capsys, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    ANSWERS.mkdir()
    for exercise in set(PARTS) - set(skipped):
        code = solution(exercise)
        if exercise == "write-loop":
            code = "import petit_agent as course\n" + code.replace("dispatch(", "course.dispatch(")
        (ANSWERS / f"{exercise}.py").write_text(code, encoding="utf-8")
    agent = load_agent()
    capsys.readouterr()
    gauntlet(lambda goal, model, tools: agent.my_agent(goal, model, agent.protect(tools)))
    shown = capsys.readouterr().out
    assert shown.startswith("With the course's code: 10 of 10" if named else "Survives 10 of 10")
    assert re.findall(r"– The (\w+)", shown) == named


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_passing_answer_goes_into_a_file_that_survives(language):
    set_language(language)
    answers = {key: [it.solution, *it.correct] for key, it in exercises(language).items()}
    for turn in range(max(map(len, answers.values()))):
        file, _ = loaded({key: codes[turn % len(codes)] for key, codes in answers.items()})
        assert not failures(
            lambda goal, model, tools, file=file: file["my_agent"](
                goal, model, file["protect"](tools)
            )
        )


STYLES = {
    "loop": "TOOLS = {}\nfor f in get_time, calculate, read_file:\n    TOOLS[f.__name__] = f",
    "setdefault": """TOOLS = dict(get_time=get_time)
TOOLS.setdefault("calculate", calculate); TOOLS |= {"read_file": read_file}""",
    "decorator": """TOOLS = {}
def tool(function):
    TOOLS[function.__name__] = function
    return function
@tool
def extra():
    return "mine"
tool(get_time), tool(calculate), tool(read_file)""",
    "counter": """calls = 0
def extra():
    global calls
    calls += 1
    return "mine" * calls
TOOLS = {f.__name__: f for f in (get_time, calculate, read_file, extra)}
print(extra())
extra()""",
    "class": """from dataclasses import dataclass
@dataclass
class Request:
    text: str = "mine"
    def extra(self):
        return self.text
TOOLS = dict(get_time=get_time, calculate=calculate, read_file=read_file, extra=Request().extra)""",
    "module": """import petit_agent as x
def extra():
    return "mine" if x.calculate("7*6") == "42" else ""
TOOLS = dict(get_time=x.get_time, calculate=x.calculate, read_file=read_file, extra=extra)""",
    "our names": """import time as json
from petit_agent import calculate as power
def evaluate():
    return "mine"
def main():
    return evaluate() + json.strftime("")
list = [get_time, power, read_file]
TOOLS = {f.__name__: f for f in list} | {"extra": main}
if __name__ == "__main__":
    print(run_agent("Hello", get_model(), TOOLS))""",
    "exit": """import sys
TOOLS = dict(get_time=get_time, calculate=calculate, read_file=read_file)
sys.exit()""",
}


@pytest.mark.parametrize("style", STYLES)
def test_a_cell_keeps_its_meaning_and_its_comments_and_tries_nothing_out(style, capsys):
    file, text = loaded({"read-file": tools_cell(f"# My own way\n{STYLES[style]}")})
    tools = file["TOOLS"]
    assert set(tools) == THREE | ({"extra"} if "extra" in STYLES[style] else set())
    assert "extra" not in tools or tools["extra"]() == "mine"
    assert tools["calculate"]("2**3") == "8"
    assert "# My own way" in text and capsys.readouterr().out == ""


def test_cells_that_share_a_name_each_keep_their_own():
    own = 'LIMIT = "{0}"\ndef helper():\n    return LIMIT\n{1}.helper = lambda: helper()'
    names = {
        "write-dispatcher": "my_dispatch",
        "write-loop": "my_agent",
        "protect-tools": "protect",
    }
    file, _ = loaded({key: f"{solution(key)}\n{own.format(key, names[key])}" for key in names})
    assert {key: file[name].helper() for key, name in names.items()} == {key: key for key in names}
    assert file["dispatch"] is file["my_dispatch"]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("import pytest\nTOOLS['near'] = lambda: pytest.approx(1)", "It needs `pytest`"),
        ("from petit_agent import PracticeModel\nTOOLS['m'] = lambda: PracticeModel", "It needs"),
        ("TOOLS['start'] = get_time().upper", "`TOOLS['start']` is made by a line"),
        ("M = get_model()\nTOOLS['ask'] = lambda: M([])", "`M` is made by a line"),
        ("del TOOLS['calculate']\nassert TOOLS.setdefault('calculate', calculate)", "calculate"),
    ],
)
def test_code_that_cannot_travel_is_replaced_and_the_file_says_why(lines, reason):
    passed = {
        "read-file": f"{solution('read-file')}\n{lines}",
        "write-loop": solution("write-loop"),
    }
    file, credits, own = exported(passed)
    assert own == {"write-loop"}
    assert reason in credits["read-file"] and credits["read-file"] in file.text


def test_an_answer_that_no_longer_passes_is_not_called_the_learners():
    _, credits, own = export(agent_recipe(), {"protect-tools": "def protect(tools): return tools"})
    assert not own and "does not pass its check" in credits["protect-tools"]


def test_the_first_lines_lead_to_each_section_and_say_what_has_changed():
    file, _, _ = export(agent_recipe(), {"write-loop": solution("write-loop")}, ["write-loop"])
    lines = file.text.split("\n")
    contents = [re.fullmatch(r"# +(\d+)  (.*)", line).groups() for line in lines[1:7]]
    assert [lines[int(number) - 1] for number, _ in contents] == [f"### {t}" for _, t in contents]
    assert "The cell has changed since" in contents[2][1]


@pytest.mark.skipif(sys.version_info < (3, 14), reason="the page's Python is tried in the browser")
def test_newer_syntax_is_rewritten_or_named():
    quotes = '\ndef tag(call):\n    return f"{call["id"]!r:>{3}}"'
    file, _, _ = exported({"write-loop": solution("write-loop") + quotes})
    assert file.python == "3.11" and ".format(call['id'], 3)" in file.text
    bare = "\ntry:\n    pass\nexcept KeyError, TypeError:\n    pass"
    file, _, _ = exported({"write-loop": solution("write-loop") + bare})
    assert "It needs Python 3.14 or later" in file.text
