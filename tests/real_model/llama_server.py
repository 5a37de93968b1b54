"""llama.cpp's own server on loopback, with one thread."""

import json
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from petit_agent.local_model.model import Engine
from petit_agent.providers.wire import Request, send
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


def engine(base_url: str) -> Engine:
    """What the page does with wllama, done with this server."""

    def complete(request: dict) -> dict:
        path = "/chat/completions" if "messages" in request else "/completions"
        reply = send(Request(base_url + path, {}, json.dumps(request), timeout=900))
        assert reply.status == 200, reply.text
        choice = json.loads(reply.text)["choices"][0]
        return {
            "text": choice["message"]["content"] if "message" in choice else choice["text"],
            "finish_reason": choice["finish_reason"],
            "tokens": (choice.get("logprobs") or {}).get("content", []),
        }

    return complete
