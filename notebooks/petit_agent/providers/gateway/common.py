import re
from typing import Any

from petit_agent.language import _
from petit_agent.messages import ModelError
from petit_agent.providers.client import join_text

TEXT_BLOCKS = ("text", "input_text", "output_text", "refusal")
# The last two change the price and the pace of a reply, not what it says.
TOOL_FIELDS = ("type", "name", "description", "strict", "cache_control", "eager_input_streaming")


def pieces(text: str) -> list[str]:
    return re.findall(r"\s*\S+|\s+", text)


def not_carried(what: str) -> ModelError:
    return ModelError(
        _(
            "The course's connection passes `{what}` only to a provider that has this same API.",
            what=what,
        )
    )


def only_text(content: str | list | None) -> str:
    """An image or a file is refused, since the model would reply without having seen it."""
    for block in content if isinstance(content, list) else []:
        if block["type"] not in TEXT_BLOCKS:
            raise not_carried(block["type"])
    return join_text(content)


def schema(tool: dict, parameters_field: str = "parameters") -> dict:
    if tool.get("type") not in (None, "function", "custom"):
        raise not_carried(tool["type"])
    function = {
        "name": tool["name"],
        "description": tool.get("description") or "",
        "parameters": {"type": "object", "properties": {}} | (tool.get(parameters_field) or {}),
    }
    for field, value in tool.items():
        if value and field not in (*TOOL_FIELDS, parameters_field):
            raise not_carried(f"tools.{field}")
    if tool.get("strict"):
        function |= {"strict": True, "parameters": all_required(function["parameters"])}
    return {"type": "function", "function": function}


def all_required(part: Any) -> Any:
    """OpenAI enforces a schema only if it has no optional field. What fits this one fits `part`."""
    if isinstance(part, list):
        return list(map(all_required, part))
    if not isinstance(part, dict):
        return part
    whole = {key: all_required(value) for key, value in part.items()}
    if part.get("type") == "object" and "properties" in part:
        whole["required"] = list(part["properties"])
    return whole


def role_of(message: dict, *allowed: str) -> str:
    role = message["role"]
    if role not in allowed:
        raise ModelError(
            _(
                "This API has no role {role}. Its roles are: {roles}.",
                role=repr(role),
                roles=", ".join(allowed),
            )
        )
    return "system" if role == "developer" else str(role)
