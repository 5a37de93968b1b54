"""The last lesson's equipment: the gauntlet, and the learner's agent as one file."""

from petit_agent.capstone.export import download_agent, load_agent
from petit_agent.grading.trials import gauntlet

__all__ = ["download_agent", "gauntlet", "load_agent"]
