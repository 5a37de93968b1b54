"""What makes agent.py a program: a conversation, a small service and a command line."""

import io
import json
import re
import socket
import sys
import traceback
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from petit_agent.capstone.connection import get_model
from petit_agent.capstone.reference import TOOLS, my_agent, protect
from petit_agent.language import _
from petit_agent.messages import ModelError, text_of, why_unfinished

# What the model reads before each conversation. Make it yours.
SYSTEM_PROMPT = _(
    "You are a helpful assistant. Use your tools rather than guess, and answer briefly."
)
REMEMBERED_EXCHANGES = 20


def ask_agent(question: str, model: Callable, history: list | tuple = ()) -> str:
    """Run the loop, with a model that first reads the system prompt and the earlier exchanges."""
    failure = None

    def briefed_model(messages: list, schemas: list | None = None) -> dict:
        nonlocal failure
        orders = [text_of(message) for message in messages if message["role"] == "system"]
        system = {"role": "system", "content": "\n\n".join([SYSTEM_PROMPT, *orders])}
        rest = [message for message in messages if message["role"] != "system"]
        try:
            failure = None
            reply: dict = model([system, *history, *rest], schemas)
            if why_unfinished(reply):
                raise ModelError(_("No answer: the model refused, failed or was cut off."))
        except ModelError as error:
            failure = error
            raise
        return reply

    answer = my_agent(question, briefed_model, protect(TOOLS))
    # Even if the loop caught the error, what it returned is not the model's answer.
    if failure:
        raise failure
    if answer is None or not str(answer).strip():
        raise ModelError(_("No answer: the model said nothing, or took too many steps."))
    return str(answer)


def converse(model: Callable) -> None:
    """Answer one question after another, and remember the latest ones."""
    print(_("Ask a question. An empty line ends the conversation."), file=sys.stderr)
    history: list[dict] = []
    while question := input("> ").strip():
        try:
            answer = ask_agent(question, model, history[-2 * REMEMBERED_EXCHANGES :])
        except ModelError as error:
            print(error, file=sys.stderr)
            continue
        print(answer)
        history.append({"role": "user", "content": question})
        history.append({"role": "assistant", "content": answer})


def serve(ask: Callable, port: int) -> None:
    """Answer each POST of {"question": "..."} with {"answer": "..."}."""

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_POST(self) -> None:
            status, reply = answer_request(self, ask)
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(reply, ensure_ascii=False).encode(errors="replace"))

    class Server(HTTPServer):
        # One client at a time: the others wait in line.
        request_queue_size = socket.SOMAXCONN

    sys.stdin = io.StringIO()  # Nobody is at the keyboard: approvals are refused.
    with Server(("127.0.0.1", port), Handler) as server:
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
        question = ""
    if not question:
        return 400, {"error": _("Send a JSON object whose question is a text.")}
    try:
        return 200, {"answer": ask(question)}
    except (ModelError, ConnectionError) as error:
        return 502, {"error": str(error)}
    except Exception:
        traceback.print_exc()
        return 500, {"error": _("The agent crashed. Its terminal shows where.")}


def start_agent() -> Callable:
    """Make the model, and say where the files go if their folder is missing."""
    model, folder = get_model(), Path("workspace").resolve()
    if not folder.is_dir():
        note = _("To let the agent read files, put them in a new folder: {folder}", folder=folder)
        print(note, file=sys.stderr)
    return model


def main() -> None:
    # A terminal that lacks a character must not cost the whole answer.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        match sys.argv[1:]:
            case []:
                converse(start_agent())
            case ["--help" | "-h"]:
                print(__doc__)
            case ["--serve", *port] if re.fullmatch(r"\d{0,5}", " ".join(port)):
                model = start_agent()
                serve(lambda question: ask_agent(question, model), int(port[0]) if port else 8001)
            case [first, *_rest] if first.startswith("--"):
                sys.exit(__doc__)
            case words:
                print(ask_agent(" ".join(words), start_agent()))
    except EOFError:
        print()
    except KeyboardInterrupt:
        sys.exit(130)
    except (ModelError, OSError, OverflowError) as error:
        sys.exit(str(error))
