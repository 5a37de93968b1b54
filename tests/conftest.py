import pytest
from hypothesis import settings

from petit_agent.language import LOCALES, set_language
from petit_notebooks.po_files import compile_catalogues

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    compile_catalogues(LOCALES)


@pytest.fixture(autouse=True)
def english_by_default():
    set_language("en")
    yield
    set_language("en")
