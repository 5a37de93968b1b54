"""The practice model: rules and word lists that stand in for a language model.

It has one rule (`Call.unexplained`): it calls nothing unless every word of the request is a tool's
topic, an argument or filler. Read in this order: model, plan, choose, call, extract, answer.
"""

from petit_agent.models.practice.model import PracticeModel

__all__ = ["PracticeModel"]
