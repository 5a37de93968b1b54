"""The practice model: rules and word lists that stand in for a language model.

Read in this order: model, plan, choose, extract, answer. The other modules serve those.
"""

from petit_agent.models.practice.model import PracticeModel

__all__ = ["PracticeModel"]
