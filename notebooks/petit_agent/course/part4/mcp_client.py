"""An MCP client. To it, a server is a function: one line of JSON in, one line out."""

import json
from collections.abc import Callable
from uuid import uuid4


def ask(server: Callable, method: str, params: dict) -> dict:
    """Send one request, and return its result."""
    meta = {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    }
    request = {"jsonrpc": "2.0", "id": uuid4().hex[:8], "method": method}
    request["params"] = {**params, "_meta": meta}
    reply = json.loads(server(json.dumps(request)))
    if "error" in reply:
        raise RuntimeError(reply["error"]["message"])
    return reply["result"]


def remote_tool(server: Callable, about: dict) -> Callable:
    """Make a function that stands for one of the server's tools."""

    def tool(**arguments):
        params = {"name": about["name"], "arguments": arguments}
        result = ask(server, "tools/call", params)
        blocks = [b for b in result["content"] if b["type"] == "text"]
        text = "\n".join(block["text"] for block in blocks)
        if result.get("isError"):
            raise RuntimeError(text)
        return text

    tool.schema = {
        "name": about["name"],
        "description": about.get("description", ""),
        "parameters": about["inputSchema"],
    }
    return tool


def connect(server: Callable) -> dict:
    """Make a registry of the server's tools. A long list comes in pages."""
    page = ask(server, "tools/list", {})
    listed = page["tools"]
    while page.get("nextCursor") is not None:
        page = ask(server, "tools/list", {"cursor": page["nextCursor"]})
        listed += page["tools"]
    return {about["name"]: remote_tool(server, about) for about in listed}
