"""Petit Agent: a small agent to read, run and take apart."""

from petit_agent.base.current import get_model, selection
from petit_agent.base.run import Run, end_run
from petit_agent.course.checks import check
from petit_agent.course.notebook import start_lesson
from petit_agent.language import set_language
from petit_agent.models.choice import choose_model, default_model
from petit_agent.models.practice import PracticeModel
from petit_agent.models.scripted import ScriptedModel
from petit_agent.taught.calculator import calculate
from petit_agent.taught.dispatcher import dispatch
from petit_agent.taught.loop import run_agent
from petit_agent.taught.schemas import describe, describe_tools, parse_arguments
from petit_agent.taught.tools import get_time, read_file

selection.default = default_model

__all__ = [
    "PracticeModel",
    "Run",
    "ScriptedModel",
    "calculate",
    "check",
    "choose_model",
    "describe",
    "describe_tools",
    "dispatch",
    "end_run",
    "get_model",
    "get_time",
    "parse_arguments",
    "read_file",
    "run_agent",
    "set_language",
    "start_lesson",
]
