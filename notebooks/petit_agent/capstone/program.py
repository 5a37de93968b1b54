"""What makes agent.py a program: a model over HTTP, a small service and a command line."""

import io
import json
import os
import re
import sys
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, HTTPServer

from petit_agent.capstone.reference import TOOLS, my_agent, protect
from petit_agent.language import _
from petit_agent.messages import CUT, NOTES, UNFINISHED
from petit_agent.providers.address import address_fault
from petit_agent.providers.wire import Request, send


def chat_model(base_url: str, name: str, key: str) -> Callable:
    """Make a model out of any server that speaks Chat Completions."""
    headers = {"Content-Type": "application/json"}
    if key:
        headers["Authorization"] = f"Bearer {key}"

    def model(messages: list, schemas: list) -> dict:
        sent = [{k: v for k, v in message.items() if k not in NOTES} for message in messages]
        body = json.dumps({"model": name, "messages": sent, "tools": schemas})
        try:
            reply = send(Request(f"{base_url}/chat/completions", headers, body, timeout=300))
        except OSError as error:
            message = _("No reply from {url}: {error}", url=base_url, error=error)
            raise ConnectionError(message) from None
        try:
            choice = json.loads(reply.text)["choices"][0]
            turn = {k: v for k, v in choice["message"].items() if v is not None}
        except (ValueError, LookupError, TypeError):
            words = reply.text.replace(key, "***") if key else reply.text
            detail = _("Check the key.") if reply.status == 401 else words[:300]
            raise ConnectionError(
                _(
                    "The model's server answered HTTP {status}. {detail}",
                    status=reply.status,
                    detail=detail,
                )
            ) from None
        cut = choice.get("finish_reason") in UNFINISHED
        return {"content": None, **turn, "finish_reason": CUT if cut else "stop"}

    return model


def serve(ask: Callable, port: int) -> None:
    """Answer each POST of {"question": "..."} with {"answer": "..."}."""

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_POST(self) -> None:
            status, reply = answer_request(self, ask)
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(reply, ensure_ascii=False).encode())

    sys.stdin = io.StringIO()  # Nobody is at the keyboard: approvals are refused.
    with HTTPServer(("127.0.0.1", port), Handler) as server:
        print(f"http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()


def answer_request(request: BaseHTTPRequestHandler, ask: Callable) -> tuple[int, dict]:
    # A web page that you visit can post to your computer, but cannot hide its Origin.
    if "Origin" in request.headers:
        return 403, {"error": _("Requests from web pages are refused.")}
    size = request.headers.get("Content-Length", "")
    if not re.fullmatch(r"\d{1,5}", size):
        return 413, {"error": _("Send a body of less than 100 kB, with its Content-Length.")}
    try:
        question = json.loads(request.rfile.read(int(size)))["question"].strip()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return 400, {"error": _("Send a JSON object whose question is a text.")}
    try:
        return 200, {"answer": ask(question)}
    except ConnectionError as error:
        return 502, {"error": str(error)}


def main(arguments: list[str]) -> None:
    base_url = os.environ.get("PETIT_AGENT_BASE_URL", "").strip().rstrip("/")
    name = os.environ.get("PETIT_AGENT_MODEL", "").strip()
    key = os.environ.get("PETIT_AGENT_API_KEY", "").strip()
    if not (base_url and name and arguments):
        sys.exit(__doc__)
    if fault := address_fault(base_url, key):
        sys.exit(fault)

    def ask(question: str) -> object:
        answer = my_agent(question, chat_model(base_url, name, key), protect(TOOLS))
        if answer is None:
            raise ConnectionError(_("No answer: the model refused, was cut off or took too long."))
        return answer

    try:
        match arguments:
            case ["--serve"]:
                serve(ask, 8001)
            case ["--serve", port] if port.isdecimal():
                serve(ask, int(port))
            case [first, *_rest] if first.startswith("--"):
                sys.exit(__doc__)
            case words:
                print(ask(" ".join(words)))
    except (OSError, OverflowError, KeyboardInterrupt) as error:
        sys.exit(str(error))
