"""The last lesson's equipment: the gauntlet, and the learner's agent as one file."""

from petit_agent.capstone.agent_file import download_agent, load_agent
from petit_agent.capstone.score import gauntlet

__all__ = ["download_agent", "gauntlet", "load_agent"]
