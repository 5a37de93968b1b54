"""Which model the lessons' cells use."""

from collections.abc import Iterator
from contextlib import contextmanager

from petit_agent.model import Model
from petit_agent.practice import PracticeModel

_imposed: list[Model] = []


def get_model() -> Model:
    """The model that the reader chose; the practice model by default."""
    return _imposed[-1] if _imposed else PracticeModel()


@contextmanager
def imposing(model: Model) -> Iterator[None]:
    """Override the reader's choice for a block: a check must never call a paid model."""
    _imposed.append(model)
    try:
        yield
    finally:
        _imposed.pop()
