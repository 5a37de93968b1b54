"""Describe a Python function to a model, and hold the model to that description."""

from collections.abc import Callable

from petit_agent.base.schemas.contract import Contract


def describe_tools(tools: dict) -> list[dict]:
    """The schema of each tool in a registry, under the name that the registry gives it."""
    return [describe(tool, name) for name, tool in tools.items()]


def describe(tool: Callable, name: str | None = None) -> dict:
    """Build a tool's schema from its signature and its docstring, unless it has a tool.schema."""
    contract = Contract(tool)
    return {
        "type": "function",
        "function": {
            "name": name or contract.name,
            "description": contract.description,
            "parameters": contract.parameters,
        },
    }


def parse_arguments(text: str | dict, tool: Callable, defaults: bool = False) -> dict:
    """Read the JSON, check it against the tool's schema, and give each value its Python type."""
    contract = Contract(tool)
    arguments = contract.decode(text)
    contract.check(arguments)
    arguments = {name: contract.convert(name, value) for name, value in arguments.items()}
    return contract.with_defaults(arguments) if defaults else arguments
