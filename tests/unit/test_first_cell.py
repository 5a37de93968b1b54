"""The playground's agent, made of any of the learner's passed exercises."""

from itertools import combinations

import nbformat
import pytest

from petit_agent import tracing
from petit_agent.capstone.first_cell import ORDER, first_cell
from petit_agent.course.playground.chat import reply
from petit_build.paths import NOTEBOOKS

SOLUTIONS = {
    cell.id: cell.source.partition("\n")[2]
    for file in (NOTEBOOKS / "en" / "solutions").glob("*.ipynb")
    for cell in nbformat.read(file, 4).cells
    if cell.id in ORDER
}
HISTORY = [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hello!"}]


@pytest.mark.parametrize("passed", [it for size in (1, 2, 4) for it in combinations(ORDER, size)])
def test_the_agent_has_the_history_and_runs_the_learners_code(passed):
    code, _note = first_cell({exercise: SOLUTIONS[exercise] for exercise in passed})
    names = {}
    with tracing.recording() as traces:
        exec(code, names)
        assert traces == [], "a demonstration would cost a real model's reader at each edit"

        used = []
        for name in ("my_dispatch", "dispatch", "my_agent", "protect"):
            if own := names.get(name):
                names[name] = lambda *given, own=own: used.append(own.__name__) or own(*given)
        assert "408" in reply(names["agent"], "What is 12 * 34?", HISTORY, names)["answer"]
    [trace] = traces
    assert trace.turns[-1].sent[:2] == HISTORY
    functions = dict(zip(ORDER, ("protect", "my_dispatch", "my_agent"), strict=False))
    assert {functions[exercise] for exercise in passed if exercise in functions} <= set(used)
