"""Turn a model's written order into a real function call."""

import json

from petit_agent.language import _
from petit_agent.taught.schemas import parse_arguments


def dispatch(call: dict, tools: dict) -> dict:
    """Carry out one tool call, and return the message that reports it."""
    name = call["function"]["name"]
    message = {"role": "tool", "tool_call_id": call["id"]}
    try:
        if name not in tools:
            names = ", ".join(tools)
            raise LookupError(_("no tool named {name}. Try: {names}.", name=name, names=names))
        arguments = parse_arguments(call["function"]["arguments"], tools[name])
        result = tools[name](**arguments)
        if not isinstance(result, str):
            result = json.dumps(result, ensure_ascii=False, default=str)
    except Exception as error:
        result = _("Error: {error} ({kind})", error=error, kind=type(error).__name__)
        message["is_error"] = True
    return {**message, "content": result}
