"""The one module that the page's scripts call."""

import re
import subprocess
import sys

import pytest

from petit_agent import PracticeModel, page, tracing
from petit_agent.base.current import imposing
from petit_agent.course.rehearsal import SDKS
from petit_build.paths import LITE

NEWLY_LOADED = """
import sys, petit_agent
before = set(sys.modules)
import petit_agent.page
print(*set(sys.modules) - before)
"""


def test_the_scripts_and_python_list_the_same_functions():
    script = (LITE / "src/page/call.ts").read_text(encoding="utf-8")
    assert set(re.findall(r"^  (\w+): .*\];$", script, re.MULTILINE)) == set(page.FUNCTIONS)


def test_it_adds_nothing_else_to_the_start():
    loaded = subprocess.check_output([sys.executable, "-c", NEWLY_LOADED], text=True)
    assert sorted(loaded.split()) == ["petit_agent.course.rehearsal", "petit_agent.page"]


def test_a_rehearsal_asks_the_practice_model_alone_and_leaves_no_trace(monkeypatch):
    asked, answer = [], PracticeModel.__call__
    monkeypatch.setattr(PracticeModel, "__call__", lambda *call: asked.append(1) or answer(*call))
    page.rehearse("")
    with imposing(lambda *call: pytest.fail("the chosen model")), tracing.recording() as traces:
        for module in SDKS:
            asked.clear()
            page.rehearse(f"import json\nfrom {module} import Something")
            assert asked, module
    assert traces == []
