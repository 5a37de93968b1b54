"""Run a file of labelled requests through the real loop: `python cases.py FILE` prints the misses.

The file defines its own toolboxes:

    # A comment.
    tool calculate
    tool get_weather(city: str, days: int = 1) Give the weather in a city.
    Weather in Lyon for 3 days, and 2+2 => get_weather(Lyon | 3); calculate(4)
    Who are you? =>

`tool name(signature) docstring` offers a tool, `tool name` one of the course's own, and a blank
line withdraws them all. After `=>` come the calls expected, if any. Arguments are in the order of
the signature, without those left to their default. One may hold * for any text, or be $1 for the
first result. The course's `calculate` is compared by its value. `=>?` marks a fair request that the
practice model is known to refuse: the tests then only forbid a wrong call.
"""

import json
import re
import sys
from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal

import petit_agent
from petit_agent import PracticeModel, calculate, run_agent
from petit_agent.messages import calls_in

FOLDER = Path(__file__).parent


def make_tool(line):
    if line.isidentifier():
        return getattr(petit_agent, line)
    signature, docstring = re.fullmatch(r"(.*?\))(?: (.*))?", line).groups()
    names = {"Literal": Literal}
    exec(f"def {signature}: {docstring!r}", names)
    return names[signature.partition("(")[0]]


def load(file, without_known_refusals=False):
    tools = {}
    for line in file.read_text(encoding="utf-8").splitlines():
        if not line:
            tools = {}
        elif line.startswith("tool "):
            tool = make_tool(line[5:])
            tools[tool.__name__] = tool
        elif not line.startswith("#"):
            request, _, expected = line.partition(" =>")
            if not (without_known_refusals and expected.startswith("?")):
                yield request, re.findall(r"(\w+)\((.*?)\)(?:;|$)", expected), tools


def calls_made(request, tools):
    """Each call as (name, arguments, result). Nothing runs but calculate."""
    made = []

    def pretend(call, tools):
        name, arguments = call["function"]["name"], json.loads(call["function"]["arguments"])
        result = f"result {len(made) + 1}, see notes.txt"
        if tools[name] is calculate:
            result = petit_agent.dispatch(call, tools)["content"]
            arguments = {"value": result}
        made.append((name, [str(value) for value in arguments.values()], result))
        return {"role": "tool", "tool_call_id": call["id"], "content": result}

    run = run_agent(request, PracticeModel(), tools, dispatch=pretend)
    assert not calls_in(run.messages[-1]) and run.stop_reason == "answered"
    return made


def judge(request, expected, tools):
    """ "right", "refused" (calls left out, none wrong) or "wrong", with the calls made."""
    made = calls_made(request, tools)
    results = {f"${number}": call[2] for number, call in enumerate(made, 1)}
    left = [(name, text.split(" | ") if text else []) for name, text in expected]
    for name, values, _ in made:
        for wanted in left:
            patterns = [results.get(pattern, pattern) for pattern in wanted[1]]
            same = name == wanted[0] and len(values) == len(patterns)
            if same and all(map(fnmatchcase, values, patterns)):
                left.remove(wanted)
                break
        else:
            return "wrong", made
    return "refused" if left else "right", made


if __name__ == "__main__":
    for language in ("en", "fr"):
        petit_agent.set_language(language)
        verdicts = Counter()
        for request, expected, tools in load(Path(sys.argv[1])):
            verdict, made = judge(request, expected, tools)
            verdicts[verdict] += 1
            if verdict != "right":
                print(f"{verdict}: {request} -> {[call[:2] for call in made]}")
        print(language, dict(verdicts))
