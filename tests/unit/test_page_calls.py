"""The one module that the page's scripts call."""

import re
import subprocess
import sys

from petit_agent import page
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
