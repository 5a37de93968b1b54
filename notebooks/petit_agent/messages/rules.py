"""The rules that real APIs hold a conversation to."""

from typing import Any

from petit_agent.language import _
from petit_agent.messages import calls_in, field_of

ROLES = ("system", "developer", "user", "assistant", "tool")


def broken_rule(messages: Any) -> str | None:
    """Why no model could work from this history, or None if one could."""
    if problem := rejection(messages):
        return problem
    if not any(message["role"] == "user" for message in messages):
        return _("The user's request is missing: a model remembers nothing, so send it each time.")
    return None


def rejection(messages: Any) -> str | None:
    """Why a real API would reject this history, or None if it would not."""
    waiting: list = []
    asked: list = []
    for message in messages:
        role = field_of(message, "role")
        if role not in ROLES:
            return _("Each message must be a dictionary with a `role`: user, assistant or tool.")
        if role == "tool":
            if "tool_call_id" not in message:
                return _("A tool message needs the `tool_call_id` of the request that it answers.")
            if message["tool_call_id"] not in asked and not waiting:
                return _(
                    "The model's own message is missing: add its reply to the messages, "
                    "before the result."
                )
            if message["tool_call_id"] not in waiting:
                return _(
                    "A tool result must follow the model's own message that asked for it, "
                    "with the same id, and only once."
                )
            waiting.remove(message["tool_call_id"])
        elif waiting:
            break
        else:
            waiting = [call.get("id") for call in calls_in(message)]
            asked += waiting
        if role != "assistant" and not isinstance(message.get("content"), str | list):
            return _("The `content` of a message must be text.")
    if waiting:
        return _("The request `{id}` has no result: each call needs its own.", id=waiting[0])
    return None
