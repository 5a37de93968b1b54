import re
from typing import Any

from petit_agent.language import _
from petit_agent.messages import ModelError
from petit_agent.providers.client import join_text

TEXT_BLOCKS = ("text", "input_text", "output_text", "refusal")
# What the APIs let a tool add that changes what the model sees. Agno also sends notes of its own.
TOOL_OPTIONS = ("allowed_callers", "defer_loading", "input_examples", "output_schema")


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
    for option in TOOL_OPTIONS:
        if tool.get(option):
            raise not_carried(f"tools.{option}")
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
