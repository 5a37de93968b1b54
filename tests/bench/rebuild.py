"""Time a full build, with an empty cache, and a rebuild after editing one lesson, on a copy."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from petit_build.paths import ROOT

SLUG = "04-loop"
FOLDERS = ("book", "lite", "notebooks")


def measure_rebuild():
    with TemporaryDirectory() as scratch:
        copy = Path(scratch)
        for name in FOLDERS:
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("node_modules"))
        environment = os.environ | {
            "PETIT_AGENT_CACHE": str(copy / "cache"),
            "PYTHONPATH": os.pathsep.join(str(copy / name) for name in FOLDERS),
        }

        def seconds(*arguments):
            start = time.perf_counter()
            command = [sys.executable, "-m", *arguments]
            subprocess.run(command, cwd=copy, env=environment, check=True, capture_output=True)
            return time.perf_counter() - start

        full = seconds("petit_lite", "build", "site")
        source = copy / f"notebooks/lessons/{SLUG}.md"
        text = source.read_text(encoding="utf-8")
        source.write_text(f"{text}\n+++\n\nAn edit.\n", encoding="utf-8")
        notebooks = seconds("petit_notebooks", SLUG)
        rebuild = seconds("petit_lite", "build", "site")
        assert "An edit." in (copy / f"site/en/{SLUG}.html").read_text(encoding="utf-8")
        return {"full build": full, "notebooks": notebooks, "rebuild": rebuild}
