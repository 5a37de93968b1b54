"""A first run is the slowest by far. The page has these made, unseen, while the reader reads.

They use the practice model, whichever the reader chose, and leave no name and no trace behind.
"""

import re
from functools import cache
from typing import Any

from petit_agent import tracing
from petit_agent.language import _
from petit_agent.models.practice import PracticeModel
from petit_agent.taught.calculator import calculate
from petit_agent.taught.loop import run_agent
from petit_agent.taught.schemas import describe_tools
from petit_agent.taught.tools import get_time

TOOLS: dict[str, Any] = {"get_time": get_time, "calculate": calculate}


def rehearse(setup: str) -> None:
    """An agent's run, and a request through each SDK that this setup cell imports."""
    with tracing.recording():
        _agent()
        for module in re.findall(r"^from ([\w.]+) import", setup, re.MULTILINE):
            if module in SDKS:
                SDKS[module]()


def _question() -> str:
    return _("What is 7*6?")


def _connection() -> dict:
    from petit_agent.providers.sdk import connection

    return connection(PracticeModel())


@cache
def _agent() -> None:
    run_agent(_question(), PracticeModel(), TOOLS)


def _openai() -> None:
    from openai import OpenAI

    tools = [{"type": "function", **schema["function"]} for schema in describe_tools(TOOLS)]
    create: Any = OpenAI(**_connection()).responses.create
    create(model="petit-agent", input=_question(), tools=tools).output[0].to_json()


def _anthropic() -> None:
    from anthropic import Anthropic

    create: Any = Anthropic(**_connection()).messages.create
    question = {"role": "user", "content": _question()}
    create(model="petit-agent", max_tokens=4096, messages=[question]).content[0].to_json()


def _agno() -> None:
    from agno.agent import Agent
    from agno.models.openai import OpenAIResponses

    from petit_agent.providers.sdk import agno_settings

    model = OpenAIResponses(**agno_settings(PracticeModel()))
    Agent(model=model, tools=list(TOOLS.values())).run(_question())


SDKS = {"openai": _openai, "anthropic": _anthropic, "agno.agent": _agno}
