"""llama.cpp's own server on loopback, with one thread."""

import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from petit_lite.cache import cache_folder

START_SECONDS = 300


def executable() -> str:
    """The one on PATH, or else conda-forge's."""
    # Not a cached step: a conda environment does not survive being renamed.
    prefix = cache_folder() / "llama.cpp"
    if found := shutil.which("llama-server") or shutil.which("llama-server", path=prefix / "bin"):
        return found
    if not shutil.which("micromamba"):
        raise RuntimeError("Install llama.cpp, or micromamba, which then installs it.")
    create = ["micromamba", "create", "-qy", "-p", str(prefix), "-c", "conda-forge", "llama.cpp"]
    subprocess.run(create, check=True)
    return str(prefix / "bin" / "llama-server")


@contextmanager
def llama_server(weights: Path) -> Iterator[str]:
    """Serve a GGUF file, and give the base address, which ends in /v1."""
    options = "--host 127.0.0.1 --port 0 --threads 1 --parallel 1 --ctx-size 4096 --jinja"
    command = [executable(), "--model", str(weights), *options.split()]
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
