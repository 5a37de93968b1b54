"""Our answers to the exercises that agent.py is made of, where the package has no other."""

from collections.abc import Callable
from functools import wraps

from petit_agent.language import _
from petit_agent.taught.calculator import calculate
from petit_agent.taught.dispatcher import dispatch
from petit_agent.taught.guardrails import ask_person
from petit_agent.taught.schemas import describe_tools
from petit_agent.taught.tools import get_time, read_file

TOOLS = {"get_time": get_time, "calculate": calculate, "read_file": read_file}


def my_agent(goal: str, model: Callable, tools: dict, max_steps: int = 10) -> object:
    messages = [{"role": "user", "content": goal}]
    for step in range(max_steps):
        reply = model(messages, describe_tools(tools))
        messages.append(reply)
        if reply.get("finish_reason") == "length":
            return None
        if not reply.get("tool_calls"):
            return reply["content"]
        for call in reply["tool_calls"]:
            messages.append(dispatch(call, tools))
    return None


def with_approval(name: str, tool: Callable) -> Callable:
    @wraps(tool)
    def careful(**arguments: object) -> object:
        if not ask_person(name, arguments):
            raise PermissionError(_("the user did not say yes."))
        return tool(**arguments)

    return careful


def protect(tools: dict) -> dict:
    protected = {}
    for name, tool in tools.items():
        harmless = name in ("get_time", "calculate", "read_file")
        protected[name] = tool if harmless else with_approval(name, tool)
    return protected
