import pytest
from hypothesis import settings

from petit_agent.language import set_language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english_by_default():
    set_language("en")
    yield
    set_language("en")
