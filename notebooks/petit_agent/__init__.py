"""Petit Agent: a small agent to read, run and take apart."""

from petit_agent.choice import choose_model, get_model
from petit_agent.grading.grader import check
from petit_agent.language import set_language
from petit_agent.notebook import start_lesson
from petit_agent.practice import PracticeModel
from petit_agent.run import Run
from petit_agent.scripted import ScriptedModel
from petit_agent.taught.calculator import calculate
from petit_agent.taught.dispatcher import dispatch
from petit_agent.taught.loop import run_agent
from petit_agent.taught.schemas import describe, describe_tools, parse_arguments
from petit_agent.taught.tools import get_time, read_file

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
    "get_model",
    "get_time",
    "parse_arguments",
    "read_file",
    "run_agent",
    "set_language",
    "start_lesson",
]
