"""llama.cpp's own server on loopback, with one thread."""

import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.programs import conda_program

START_SECONDS = 300


@contextmanager
def llama_server(weights: Path) -> Iterator[str]:
    """Serve a GGUF file, and give the base address, which ends in /v1."""
    options = "--host 127.0.0.1 --port 0 --threads 1 --parallel 1 --ctx-size 4096 --jinja"
    command = [
        conda_program("llama-server", "llama.cpp"),
        "--model",
        str(weights),
        *options.split(),
    ]
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(command, stdout=log, stderr=log) as server,
    ):
        try:
            yield _address(server, Path(log.name)) + "/v1"
        finally:
            server.kill()


def _address(server: subprocess.Popen, log: Path) -> str:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        if ready := re.search(r"listening on (http://[\d.:]+)", log.read_text(errors="replace")):
            return ready[1]
        time.sleep(0.2)
    raise RuntimeError(f"llama-server did not start:\n{log.read_text(errors='replace')[-2000:]}")
