"""A provider's server on loopback, for the unit tests and, across origins, the browser tests."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue

from petit_agent import PracticeModel
from petit_agent.providers.gateway import Gateway

KEY = "sk-test/0123456789abcdef"
# As strict as Ollama: a header that is not listed makes the browser give up.
CORS_HEADERS = (
    "authorization, content-type, anthropic-version, anthropic-dangerous-direct-browser-access"
)


@dataclass
class Received:
    path: str
    headers: Message
    body: dict | None


class MockProvider(ThreadingHTTPServer):
    """Gives the replies queued with `will`, then answers as the practice model would."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.replies = []
        self.cors = True
        self.gateway = Gateway(PracticeModel)
        self.holds = Queue()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *details):
        self.shutdown()
        super().__exit__(*details)

    def will(self, body, status=200, times=1, **headers):
        """`body` is JSON, text, or a function that takes over the request's handler."""
        self.replies += [(body, status, headers)] * times

    def will_hang(self):
        """Say nothing. `holds` gets "waiting", then "left" when the client closes its socket."""

        def hang(handler):
            self.holds.put("waiting")
            with suppress(OSError):
                handler.connection.recv(1)
            self.holds.put("left")

        self.will(hang)

    @property
    def last(self):
        return self.requests[-1].body


class Handler(BaseHTTPRequestHandler):
    def do_OPTIONS(self):
        self.answer(204, "", {"Access-Control-Allow-Headers": CORS_HEADERS})

    def do_POST(self):
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(
            Received(self.path, self.headers, json.loads(content or "null"))
        )
        if not self.server.replies:
            status, kind, text = self.server.gateway.answer(self.path, content or b"{}")
            return self.answer(status, text, {"Content-Type": kind})
        body, status, headers = self.server.replies.pop(0)
        if callable(body):
            return body(self)
        self.answer(status, body if isinstance(body, str) else json.dumps(body), headers)

    do_GET = do_POST

    def answer(self, status, text, headers):
        self.send_response(status)
        if self.server.cors:
            self.send_header("Access-Control-Allow-Origin", "*")
            self.send_header("Access-Control-Expose-Headers", "retry-after")
        for name, value in {**headers, "Content-Length": len(text.encode())}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(text.encode())

    def log_message(self, *_details):
        pass


def chat_reply(finish_reason="stop", **message):
    choice = {"message": {"role": "assistant", **message}, "finish_reason": finish_reason}
    return {"choices": [choice]}


def reply_of(client, text, reason=None):
    """A reply in the format of this class of client, ended for a reason in that format's words."""
    if client.path == "/chat/completions":
        return chat_reply(reason or "stop", content=text)
    if client.path == "/messages":
        return {"stop_reason": reason or "end_turn", "content": [{"type": "text", "text": text}]}
    item = {"type": "message", "content": [{"type": "output_text", "text": text}]}
    return {"status": reason or "completed", "output": [item]}
