"""What few readers need is there when they ask for it, and costs the others nothing."""

import re

from tests.browser import lesson

ON_DEMAND = {
    "part4": "import petit_agent.course.checks.part4, petit_agent.capstone.part4; print(6 * 7)",
    "numpy": "import numpy as np; print(round(np.linalg.det(np.diag([6, 7]))))",
    "pytest": "import pytest; print(42 * (0.1 + 0.2 == pytest.approx(0.3)))",
    "requests": "import requests; print(requests.get('{url}index.html').status_code - 158)",
}


def test_part_four_and_the_libraries_are_fetched_on_first_import(site, new_host, new_page):
    host, page = new_host(site), new_page()

    def fetched():
        found = (re.search(r"^.*/runtime/(?:.*/)?(\w+)[-.].*bin$", path) for path in host.requests)
        return {archive[1] for archive in found if archive} & {*ON_DEMAND, "ask"}

    lesson.open_lesson(page, host.url, "05-read-file")
    cell = lesson.cell(page, "no-tool")
    lesson.run(cell)
    assert lesson.check(lesson.cell(page, "read-file")) == "failed"
    assert fetched() == set()

    for count, source in enumerate(ON_DEMAND.values(), 1):
        assert lesson.run(cell, source.format(url=host.url)).strip() == "42"
        assert fetched() == set(list(ON_DEMAND)[:count])
