"""What makes server.py a program: stdio, the opening exchanges, and requests that are malformed."""

import io
import json
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

REVISION = "2026-07-28"
# These open with `initialize`, and ignore the fields that they do not know.
OLDER_REVISIONS = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
SERVER_INFO = {"name": "petit-agent", "version": "1"}
META = "io.modelcontextprotocol/"
MAX_LINE = 2_000_000


def failure(request_id: object, code: int, message: str, **more: object) -> dict:
    return {"jsonrpc": "2.0", "id": request_id, "error": {"code": code, "message": message, **more}}


def opening(method: str, params: dict) -> dict | None:
    """The result of a request that is about the server itself."""
    offer: dict = {"capabilities": {"tools": {}}}
    if method == "server/discover":
        versions = {"supportedVersions": [REVISION, *OLDER_REVISIONS]}
        caching = {"ttlMs": 0, "cacheScope": "private"}
        identity = {"_meta": {f"{META}serverInfo": SERVER_INFO}}
        return {"resultType": "complete", **offer, **versions, **caching, **identity}
    if method == "initialize":
        wanted = params.get("protocolVersion")
        agreed = wanted if wanted in OLDER_REVISIONS else OLDER_REVISIONS[0]
        return {**offer, "protocolVersion": agreed, "serverInfo": SERVER_INFO}
    return {} if method == "ping" else None


def reply_to(request: object, answer: Callable, tools: dict) -> dict | None:
    """Hand a well-formed request to `answer`. A notification has no id, and gets no reply."""
    if not isinstance(request, dict):
        return failure(None, -32600, "Invalid Request")
    if "id" not in request:
        return None
    request_id, method, params = request["id"], request.get("method"), request.get("params", {})
    if not isinstance(method, str) or not isinstance(request_id, str | int):
        return failure(request_id, -32600, "Invalid Request")
    if not isinstance(params, dict) or not isinstance(meta := params.get("_meta", {}), dict):
        return failure(request_id, -32602, "Invalid params")
    wanted = meta.get(f"{META}protocolVersion", OLDER_REVISIONS[0])
    if wanted not in (REVISION, *OLDER_REVISIONS):
        data = {"supported": [REVISION, *OLDER_REVISIONS], "requested": wanted}
        return failure(request_id, -32022, "Unsupported protocol version", data=data)
    if wanted == REVISION and f"{META}clientCapabilities" not in meta:
        return failure(request_id, -32602, "Missing clientCapabilities")
    if method == "tools/call" and not isinstance(params.get("name"), str):
        return failure(request_id, -32602, "Invalid params")
    if (result := opening(method, params)) is not None:
        return {"jsonrpc": "2.0", "id": request_id, "result": result}
    try:
        return dict(answer({**request, "params": params}, tools))
    except Exception:
        traceback.print_exc()
        return failure(request_id, -32603, "Internal error")


def respond(line: str | bytes, answer: Callable, tools: dict) -> str:
    """One line in, and the line to send back, which may be empty."""
    if len(line) > MAX_LINE:
        return json.dumps(failure(None, -32600, "Request too large"))
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        return json.dumps(failure(None, -32700, "Parse error"))
    reply: object
    if isinstance(message, list) and message:  # 2025-03-26 lets a client send several at once.
        reply = [each for request in message if (each := reply_to(request, answer, tools))]
    else:
        reply = reply_to(message, answer, tools)
    return json.dumps(reply) if reply else ""


def serve(answer: Callable, tools: dict) -> None:
    """Answer each line of standard input, until the host closes it."""
    # A host starts its servers from any folder.
    os.chdir(Path(sys.argv[0]).resolve().parent)
    requests, replies = sys.stdin.buffer, sys.stdout
    # These two belong to the protocol: a tool's input() and print() must not reach them.
    keyboard, sys.stdin, sys.stdout = sys.stdin, io.StringIO(), sys.stderr
    with keyboard:
        for line in filter(bytes.strip, requests):
            if reply := respond(line, answer, tools):
                print(reply, file=replies, flush=True)
