"""The model in use. Making one from its name is `models/choice.py`'s job."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from petit_agent.base.model import Model


@dataclass
class Selection:
    default: Callable[[], Model] = field(init=False)  # set where the package is put together
    chosen: Model | None = None
    imposed: Model | None = None


selection = Selection()


def get_model() -> Model:
    """The model that the reader chose; the practice model by default."""
    return selection.imposed or selection.chosen or selection.default()


@contextmanager
def imposing(model: Model) -> Iterator[None]:
    """Override the reader's choice for a block: a check must never call a paid model."""
    before, selection.imposed = selection.imposed, model
    try:
        yield
    finally:
        selection.imposed = before
