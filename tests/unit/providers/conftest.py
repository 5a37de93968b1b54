import os

import pytest

from petit_agent.base.current import selection
from petit_agent.providers import endpoint
from tests.mock_provider import MockProvider


@pytest.fixture
def server():
    with MockProvider() as started:
        yield started


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses between tries, recorded instead of taken."""
    recorded = []
    monkeypatch.setattr(endpoint, "sleep", recorded.append)
    return recorded


@pytest.fixture(autouse=True)
def nothing_chosen(monkeypatch):
    monkeypatch.setattr(selection, "chosen", None)
    for name in list(os.environ):
        if name.startswith(("PETIT_AGENT_", "AGNO_")) or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
