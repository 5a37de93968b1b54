import re

from petit_agent.language import _
from petit_agent.messages import ModelError


def pieces(text: str) -> list[str]:
    return re.findall(r"\s*\S+|\s+", text)


def schema(name: str, description: str | None, parameters: dict | None) -> dict:
    parameters = {"type": "object", "properties": {}} | (parameters or {})
    function = {"name": name, "description": description or "", "parameters": parameters}
    return {"type": "function", "function": function}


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
