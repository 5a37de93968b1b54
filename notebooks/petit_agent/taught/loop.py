"""The agent loop: model, tools, model again, until there is an answer."""

from collections.abc import Callable

from petit_agent.base.run import Run, end_run
from petit_agent.taught.dispatcher import dispatch
from petit_agent.taught.schemas import describe_tools


def run_agent(
    goal: str,
    model: Callable,
    tools: dict,
    max_steps: int = 10,
    dispatch: Callable = dispatch,
    history: list | tuple = (),
) -> Run:
    """Let the model use tools until it answers, for max_steps turns at most."""
    schemas = describe_tools(tools)
    messages = [*history, {"role": "user", "content": goal}]
    for step in range(max_steps):
        reply = model(messages, schemas)
        messages.append(reply)
        if reply.get("finish_reason") == "length":
            return end_run(None, "truncated", messages)
        if reply.get("finish_reason") == "content_filter":
            return end_run(None, "refused", messages)
        if not reply.get("tool_calls"):
            return end_run(reply.get("content"), "answered", messages)
        for call in reply["tool_calls"]:
            messages.append(dispatch(call, tools))
    return end_run(None, "max_steps", messages)
