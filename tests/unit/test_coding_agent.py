"""Lesson 20's tools, on real files and real pytest."""

import sys
from pathlib import Path

import pytest

from petit_agent import ScriptedModel, run_agent
from petit_agent.course.part4.coding import (
    approve_diff,
    compact,
    edit_file,
    list_files,
    read_code,
)
from petit_agent.course.part4.coding_scenes import mender
from petit_agent.course.part4.pytest_runner import MAX_REPORT, run_tests
from petit_agent.taught.guardrails import guarded, require_approval
from petit_notebooks.source import read_lesson

TOOLS = {tool.__name__: tool for tool in [list_files, read_code, edit_file, run_tests]}
SKIP_ALL = "def pytest_collection_modifyitems(items):\n    items.clear()\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = read_lesson("20-coding-agent", "en").blocks
    (cell,) = [block for block in blocks if getattr(block, "id", "") == "project"]
    exec(f"{cell.source}\nnew_project()", {})
    return Path("workspace/project").resolve()


def reports(run):
    results = [message["content"] for message in run.messages if message["role"] == "tool"]
    return [text for text in results if "passed" in text]


def test_each_run_of_the_tests_sees_the_latest_edit(project):
    path, files = list(sys.path), sorted(project.rglob("*"))
    model = ScriptedModel([mender], repeat=True)
    run = run_agent("?", lambda messages, schemas: model(compact(messages), schemas), TOOLS)
    first, second, third = reports(run)
    assert "19.5 == 13" in first and "ZeroDivisionError" in second and third.endswith("2 passed")
    assert run.answer == "The tests pass."
    assert (sys.path, sorted(project.rglob("*"))) == (path, files)
    edit_file("src/marks.py", "else 0", "else 1")  # the same size, in the same second
    assert run_tests().endswith("1 failed, 1 passed")


def test_a_refused_diff_changes_nothing(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: "no")
    before, careful = read_code("src/marks.py"), require_approval(["edit_file"], approve_diff)
    run = run_agent("?", ScriptedModel([mender], repeat=True), TOOLS, dispatch=guarded([careful]))
    assert "could not finish" in run.answer and read_code("src/marks.py") == before
    diff = "-    return sum(marks) / 2\n+    return sum(marks) / len(marks)\n"
    assert diff in capsys.readouterr().out


def test_nothing_outside_the_project_is_read_or_edited(project):
    secret = project.parent / "project-secret.py"
    secret.write_text("secret = 1")
    (project / "src/link.py").symlink_to(secret)
    (project / "src/up").symlink_to(project.parent)
    for path in "../project-secret.py", str(secret), "src/link.py", "src/up/project-secret.py":
        with pytest.raises(PermissionError):
            read_code(path)
        with pytest.raises(PermissionError):
            edit_file(path, "1", "2")
    assert secret.read_text() == "secret = 1"
    assert "src/up/project-secret.py" not in list_files()


def test_no_edit_reaches_the_tests_or_their_settings(project):
    settings = ["conftest.py", "tests/conftest.py", "pytest.ini", "src/pytest.ini", "setup.cfg"]
    for path in settings:
        with pytest.raises(FileNotFoundError):
            edit_file(path, "", SKIP_ALL)
        (project / path).touch()
    (project / "src/link.py").symlink_to(project / "tests/test_marks.py")
    for path in *settings, "tests/test_marks.py", "src/../tests/test_marks.py", "src/link.py":
        with pytest.raises(PermissionError):
            edit_file(path, "", SKIP_ALL)
    (project / "src/conftest.py").touch()
    edit_file("src/conftest.py", "", SKIP_ALL)
    assert run_tests().endswith("1 failed, 1 passed")


@pytest.mark.parametrize(("old", "says"), [("z", "not in"), ("aa", "several"), ("", "several")])
def test_an_edit_needs_exactly_one_match(project, old, says):
    (project / "src/a.py").write_text("aaa")
    with pytest.raises(ValueError, match=says):
        edit_file("src/a.py", old, "b")
    assert read_code("src/a.py") == "aaa"


def test_broken_or_noisy_code_gives_a_short_report_and_ctrl_c_stops_the_agent():
    edit_file("src/marks.py", "return", "return return")
    assert "SyntaxError" in run_tests()
    edit_file("src/marks.py", "return return", "print('x' * 10**6); return")
    assert len(report := run_tests()) < MAX_REPORT + 10 and report.endswith("1 failed, 1 passed")
    edit_file("src/marks.py", "print", "raise KeyboardInterrupt; print")
    with pytest.raises(KeyboardInterrupt):
        run_tests()


@pytest.mark.parametrize("keep", [0, 2, 9])
def test_compacting_keeps_every_message_and_the_latest_results(keep):
    messages = [{"role": "user", "content": "u" * 200}]
    messages += [{"role": "tool", "tool_call_id": n, "content": n * 200} for n in "abc"]
    shorter = compact(messages, keep)
    assert [len(it["content"]) == 200 for it in shorter] == [True, keep > 2, keep > 1, keep > 0]
    assert [it["tool_call_id"] for it in shorter[1:]] == ["a", "b", "c"]
    assert all(len(it["content"]) == 200 for it in messages)
