"""The server's side of OpenAI's Responses API."""

from collections.abc import Iterator

from petit_agent.messages import CUT, FILTERED, tool_result
from petit_agent.providers.client import received_call
from petit_agent.providers.gateway.common import not_carried, only_text, pieces, role_of, schema
from petit_agent.providers.openai_responses import call_item

INCOMPLETE = {CUT: "max_output_tokens", FILTERED: FILTERED}


def read(request: dict) -> tuple[list[dict], list[dict]]:
    items = request["input"]
    history = [{"role": "system", "content": text}] if (text := request.get("instructions")) else []
    for item in [{"role": "user", "content": items}] if isinstance(items, str) else items:
        _add(history, item)
    tools = request.get("tools") or []
    return history, list(map(schema, tools))


def _add(history: list[dict], item: dict) -> None:
    kind = item.get("type") or "message"
    if kind == "message":
        role = role_of(item, "system", "developer", "user", "assistant")
        text = only_text(item["content"])
        if role == "assistant" and history and history[-1].get("tool_calls"):
            history[-1]["content"] = (history[-1]["content"] or "") + text
        else:
            history.append({"role": role, "content": text})
    elif kind == "function_call":
        if not history or history[-1]["role"] != "assistant":
            history.append({"role": "assistant", "content": None})
        call = received_call(item["call_id"], item["name"], item["arguments"])
        history[-1].setdefault("tool_calls", []).append(call)
    elif kind == "function_call_output":
        history.append(tool_result(item["call_id"], only_text(item["output"])))
    elif kind != "reasoning":
        raise not_carried(kind)


def write(message: dict, request: dict, number: int) -> dict:
    output: list[dict] = []
    if text := message.get("content"):
        content = [{"type": "output_text", "text": text, "annotations": []}]
        output += [
            {"type": "message", "id": f"msg_{number}", "role": "assistant", "content": content}
        ]
    for call in message.get("tool_calls") or []:
        # Broken arguments stay broken: this API passes on the model's text as it is.
        arguments = call["function"]["arguments"]
        output += [call_item(call) | {"id": f"fc_{call['id']}", "arguments": arguments}]
    reason = INCOMPLETE.get(message.get("finish_reason", ""))
    status = "incomplete" if reason else "completed"
    return {
        "id": f"resp_{number}",
        "object": "response",
        "created_at": 0,
        "model": request.get("model", ""),
        "status": status,
        "incomplete_details": {"reason": reason} if reason else None,
        "output": [item | {"status": status} for item in output],
        "parallel_tool_calls": request.get("parallel_tool_calls") is not False,
        "tool_choice": request.get("tool_choice") or "auto",
        "tools": request.get("tools") or [],
    }


def events(response: dict) -> Iterator[dict]:
    steps: list[tuple[str, dict]]
    steps = [("created", {"response": response | {"status": "in_progress", "output": []}})]
    for index, item in enumerate(response["output"]):
        steps += [(name, {"output_index": index, **data}) for name, data in _item_steps(item)]
    steps += [(response.get("status") or "completed", {"response": response})]
    for number, (name, data) in enumerate(steps):
        yield {"type": f"response.{name}", "sequence_number": number, **data}


def _item_steps(item: dict) -> Iterator[tuple[str, dict]]:
    of_item = {"item_id": item.get("id")}
    if item["type"] == "function_call":
        yield "output_item.added", {"item": item | {"arguments": ""}}
        yield "function_call_arguments.delta", of_item | {"delta": item["arguments"]}
        yield "function_call_arguments.done", of_item | {"arguments": item["arguments"]}
    elif item["type"] == "message":
        yield "output_item.added", {"item": item | {"content": []}}
        for index, part in enumerate(item["content"]):
            yield from _part_steps(part, of_item | {"content_index": index})
    else:
        yield "output_item.added", {"item": item}
    yield "output_item.done", {"item": item}


def _part_steps(part: dict, place: dict) -> Iterator[tuple[str, dict]]:
    if part["type"] == "output_text":
        yield "content_part.added", place | {"part": part | {"text": ""}}
        for piece in pieces(part["text"]):
            yield "output_text.delta", place | {"delta": piece, "logprobs": []}
        yield "output_text.done", place | {"text": part["text"], "logprobs": []}
    else:
        yield "content_part.added", place | {"part": part}
    yield "content_part.done", place | {"part": part}
