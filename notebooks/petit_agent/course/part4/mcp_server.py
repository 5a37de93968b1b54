"""An MCP server's two methods: a registry and a dispatcher, behind JSON-RPC."""

import json

from petit_agent.taught.calculator import calculate
from petit_agent.taught.dispatcher import dispatch
from petit_agent.taught.schemas import describe_tools


def list_tools(tools: dict) -> dict:
    """The result of tools/list: the schemas, under MCP's names."""
    listed = []
    for schema in describe_tools(tools):
        about = dict(schema["function"])
        about["inputSchema"] = about.pop("parameters")
        listed.append(about)
    caching = {"ttlMs": 0, "cacheScope": "private"}
    return {"resultType": "complete", "tools": listed, **caching}


def call_tool(params: dict, tools: dict) -> dict:
    """The result of tools/call: what the dispatcher says, under MCP's names."""
    arguments = json.dumps(params.get("arguments", {}))
    order = {"name": params["name"], "arguments": arguments}
    message = dispatch({"id": "mcp", "function": order}, tools)
    return {
        "resultType": "complete",
        "content": [{"type": "text", "text": message["content"]}],
        "isError": message.get("is_error", False),
    }


def answer(request: dict, tools: dict) -> dict:
    """One JSON-RPC request in, one reply out."""
    reply = {"jsonrpc": "2.0", "id": request["id"]}
    if request["method"] == "tools/list":
        reply["result"] = list_tools(tools)
    elif request["method"] != "tools/call":
        reply["error"] = {"code": -32601, "message": "Method not found"}
    elif request["params"]["name"] not in tools:
        reply["error"] = {"code": -32602, "message": "Unknown tool"}
    else:
        reply["result"] = call_tool(request["params"], tools)
    return reply


def count_words(text: str) -> int:
    """Count the words in a text."""
    return len(text.split())


MY_TOOLS = {"calculate": calculate, "count_words": count_words}
