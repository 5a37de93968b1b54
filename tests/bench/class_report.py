"""The class report, beside one start of Python and the same checks in a lesson."""

import time

from tests.bench.visits import ADDRESSES
from tests.browser import hand_ins, lesson

CHECKS = """
import time
from petit_agent.course.checks import grade
start = time.perf_counter()
assert all(grade(*answer).passed for answer in {answers!r}.items())
print(time.perf_counter() - start)
"""


def measure_class(profile, count=40):
    """Each learner has answered all of Part 1 in their own way, so every check runs to its end."""
    answers = {id: hand_ins.own(hand_ins.solution(id)) for id in hand_ins.exercises()}
    profile.visit(ADDRESSES["lesson"])
    start, _ = profile.visit(ADDRESSES["lesson"])
    cell = profile.page.locator("[data-cell]:not([data-setup], [data-exercise])").first
    lesson.run(cell, CHECKS.format(answers=answers))
    checks = float(cell.locator("[data-output]").inner_text().split()[-1])

    page = profile.open("ours/en/class.html")
    page.locator("[data-class][data-state=idle]").wait_for()
    files = [hand_ins.hand_in(f"learner-{n}.json", passed=answers) for n in range(count)]
    began = time.perf_counter()
    hand_ins.give(page, *files)
    hand_ins.wait_for_report(page, timeout=0)
    each = (time.perf_counter() - began) / count
    passes = page.locator("td [data-verdict=passed]").count()
    assert passes == count * len(answers), f"only {passes} answers passed"
    return {"class file": each, "class alone": start + checks}
