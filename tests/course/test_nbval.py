"""nbval runs every committed notebook, far from the time zone that its outputs were stored in."""

import subprocess
import sys

import pytest

from petit_agent.language import LANGUAGES
from petit_build.paths import NOTEBOOKS
from petit_notebooks.execute import kernel_environment


def nbval(*notebooks):
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env", *notebooks]
    environment = {**kernel_environment(), "TZ": "Asia/Tokyo"}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("folder", ["", "solutions"], ids=["lessons", "solutions"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_notebooks_give_their_stored_outputs(language, folder):
    notebooks = sorted((NOTEBOOKS / language / folder).glob("*.ipynb"))
    assert notebooks
    result = nbval(*notebooks)
    assert result.returncode == 0, result.stdout
    if folder:
        assert not any("verdict-failed" in path.read_text(encoding="utf-8") for path in notebooks)


def test_a_corrupted_output_is_caught(tmp_path):
    stored = (NOTEBOOKS / "en" / "01-llm.ipynb").read_text(encoding="utf-8")
    (tmp_path / "corrupted.ipynb").write_text(stored.replace("67%", "68%"), encoding="utf-8")
    result = nbval(tmp_path / "corrupted.ipynb")
    assert result.returncode == 1 and "68%" in result.stdout
