"""Start an MCP server as another program. A browser cannot: this is for your own computer."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, Queue
from threading import Thread

from petit_agent.course.part4.mcp_client import ask
from petit_agent.course.part4.mcp_program import OLDER_REVISIONS, REVISION, SERVER_INFO, failure
from petit_agent.language import _


@contextmanager
def launch(*command: str, timeout: float = 30) -> Iterator[Callable[[str], str]]:
    """Run the command during a `with` block, and give the server that `connect` takes."""
    if sys.platform == "emscripten":
        raise OSError(_("A page cannot start a program: run this on your own computer."))
    pipes = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipes, stdout=pipes, encoding="utf-8")
    server = Connection(process, timeout)
    try:
        server.open()
        yield server
    finally:
        server.close()


class Connection:
    def __init__(self, process: subprocess.Popen, timeout: float) -> None:
        assert process.stdin and process.stdout
        self.process, self.input, self.output = process, process.stdin, process.stdout
        self.timeout = timeout
        self.is_older = False
        self.lines: Queue[str | None] = Queue()
        # Only a thread can wait for a pipe with a time limit on every system.
        Thread(target=self._read, daemon=True).start()

    def open(self) -> None:
        """The specification's probe: a server that cannot answer it is an older one."""
        with suppress(RuntimeError, TimeoutError):
            if REVISION in ask(self, "server/discover", {}).get("supportedVersions", ()):
                return
        self.is_older = True
        hello = {"protocolVersion": OLDER_REVISIONS[0], "capabilities": {}}
        ask(self, "initialize", {**hello, "clientInfo": SERVER_INFO})
        self._send({"jsonrpc": "2.0", "method": "notifications/initialized"})

    def __call__(self, line: str) -> str:
        request = json.loads(line)
        if self.is_older:
            request.get("params", {}).pop("_meta", None)
        self._send(request)
        while True:
            message = self._receive()
            if "method" not in message and message.get("id") in (request["id"], None):
                return json.dumps(message)
            if message.get("method") == "ping":
                self._send({"jsonrpc": "2.0", "id": message.get("id"), "result": {}})
            elif "method" in message and "id" in message:
                self._send(failure(message["id"], -32601, "Method not found"))

    def close(self) -> None:
        with suppress(OSError):
            self.input.close()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(2)
        self.process.kill()
        self.process.wait()

    def _send(self, message: dict) -> None:
        with suppress(BrokenPipeError):  # the next read says that the server has stopped
            print(json.dumps(message), file=self.input, flush=True)

    def _receive(self) -> dict:
        try:
            line = self.lines.get(timeout=self.timeout)
        except Empty:
            raise TimeoutError(_("The MCP server does not answer.")) from None
        if line is None:
            self.lines.put(None)
            raise ConnectionError(_("The MCP server has stopped."))
        with suppress(ValueError):
            if isinstance(message := json.loads(line), dict):
                return message
        raise ConnectionError(
            _("The server wrote something other than MCP: {line}", line=line[:200])
        )

    def _read(self) -> None:
        with self.output, suppress(ValueError):
            for line in filter(str.strip, self.output):
                self.lines.put(line)
        self.lines.put(None)
