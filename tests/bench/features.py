"""Each feature of a lesson page, at its usual size and at ten times that, from click to result."""

import json
import random
import time

from tests.bench.visits import ADDRESSES
from tests.browser import lesson

PREAMBLE = """
import random
from petit_agent import *
from petit_agent.taught import memory, retrieval
def words(count):
    return " ".join("".join(random.choices("etaoinsr", k=4)) for _ in range(count))
"""
# Name: (usual size, a cell in which {n} is the size).
CELLS = {
    "trace of {n} steps": (
        50,
        """model = ScriptedModel([("calculate", {{"expression": "6 * 7"}})], repeat=True)
run_agent(words(10), model, {{"calculate": calculate}}, max_steps={n}).stop_reason""",
    ),
    "practice model, after {n} messages": (
        20,
        """past = [{{"role": role, "content": words(30)}} for role in ("user", "assistant")]
question = {{"role": "user", "content": "What is 17 times 23?"}}
get_model()(past * ({n} // 2) + [question], describe_tools({{"calculate": calculate}}))""",
    ),
    "memory: save and recall {n} facts": (
        20,
        "for _ in range({n}): memory.remember(words(2), words(8))\nlen(memory.recall())",
    ),
    "retrieval: index {n} passages, then search": (
        100,
        """passages = [retrieval.Passage(str(i), words(3), words(80)) for i in range({n})]
len(retrieval.Index(passages).search(words(8)))""",
    ),
    "printing {n} lines": (500, "for line in range({n}): print(line)"),
}
QUESTION = "when should my agent give up instead of calling tools again "


def measure_features(profile):
    found = {}

    def timed(name, size, action):
        """Elapsed time includes a few milliseconds of the driver's."""
        cpu, start = profile.cpu_seconds(), time.perf_counter()
        action()
        found["feature", name, size, "wall"] = time.perf_counter() - start
        found["feature", name, size, "cpu"] = (profile.cpu_seconds() - cpu).total()

    def press(cell, action):
        return lambda: cell.evaluate("(cell, action) => press(cell, action)", action)

    profile.visit(ADDRESSES["lesson"])
    page = profile.page
    cell = page.locator("[data-cell]:not([data-setup], [data-exercise])").first
    lesson.run(cell, PREAMBLE)
    for name, (usual, code) in CELLS.items():
        for size in (usual, 10 * usual):
            lesson.set_source(cell, code.format(n=size))
            timed(name, size, press(cell, "run"))

    exercise = page.locator("[data-exercise]").last
    solution = exercise.locator("[data-solution]").text_content()
    for copies in (1, 10):
        lesson.set_source(exercise, "\n".join([solution] * copies))
        timed("Check of the loop, its code x{n}", copies, press(exercise, "check"))

    def ask(question):
        page.locator("[data-ask] input[type=text]").fill(question)
        page.keyboard.press("Enter")
        page.locator("[data-ask][data-state=done]").wait_for()

    ask("what is a tool")
    for size in (11, 110):
        timed("question box, {n} words", size, lambda size=size: ask(QUESTION * (size // 11)))

    for size in (30, 300):
        page = profile.open("ours/en/progress.html")
        page.locator("[data-progress-transfer] input").wait_for(state="attached")
        timed("import of {n} edits and as many files", size, progress_import(page, size))
    return found


def progress_import(page, size):
    def text():
        return "".join(random.choices("abcd", k=2_000))

    work = {name: {} for name in ("passed", "quizzes", "done", "places")} | {
        "format": "petit-agent-progress",
        "version": 1,
        "edits": {f"en/04-loop/{size}-{i}": {"text": text(), "base": ""} for i in range(size)},
        "files": {f"{size}-{i}.txt": text() for i in range(size)},
    }
    file = {"name": "work.json", "mimeType": "text/json", "buffer": json.dumps(work).encode()}

    def action():
        page.locator("[data-progress-transfer] input").set_input_files(file)
        page.locator("[data-notice=import].good").wait_for()

    return action
