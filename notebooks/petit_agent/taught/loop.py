"""The agent loop: model, tools, model again, until there is an answer."""

from collections.abc import Callable

from petit_agent.run import Run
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
            return Run(None, "truncated", messages)
        if reply.get("finish_reason") == "content_filter":
            return Run(None, "refused", messages)
        if not reply.get("tool_calls"):
            return Run(reply.get("content"), "answered", messages)
        for call in reply["tool_calls"]:
            messages.append(dispatch(call, tools))
    return Run(None, "max_steps", messages)
