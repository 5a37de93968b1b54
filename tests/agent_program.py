"""Run a downloaded agent.py as its owner would: in its own folder, with no package installed."""

import os
import subprocess
import sys
from contextlib import contextmanager

from tests.mock_provider import KEY


def start(program, arguments, base_url):
    environment = {key: value for key, value in os.environ.items() if "PETIT_AGENT" not in key}
    if base_url:
        settings = {"BASE_URL": base_url, "MODEL": "any", "API_KEY": KEY}
        environment |= {f"PETIT_AGENT_{name}": value for name, value in settings.items()}
    command = [sys.executable, "-I", "-S", program.name, *arguments]
    return {"args": command, "cwd": program.parent, "env": environment, "text": True}


def ask(program, question, base_url):
    return subprocess.run(**start(program, [question], base_url), capture_output=True, timeout=60)


def converse(program, lines, base_url):
    options = start(program, [], base_url)
    return subprocess.run(**options, input="\n".join(lines), capture_output=True, timeout=60)


@contextmanager
def service(program, base_url):
    options = start(program, ["--serve", "0"], base_url)
    with subprocess.Popen(**options, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()
