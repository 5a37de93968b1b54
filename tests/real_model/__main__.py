"""Measure the in-page model, or record it for lesson 12. See book/docs/in-page-model.md."""

import argparse
import json
import statistics
import tempfile
from contextlib import chdir
from pathlib import Path

from petit_agent import choose_model, set_language
from petit_agent.base.workspace import add_samples
from petit_agent.language import LANGUAGES
from petit_agent.local_model import LocalModel
from petit_agent.local_model.recording import TAPE, Recording
from petit_agent.providers.table import WEIGHTS
from petit_notebooks.source import Code, read_lesson
from tests.real_model.cases import read_cases, score
from tests.real_model.in_page import scores_in_page
from tests.real_model.llama_server import engine, llama_server
from tests.real_model.weights import SOURCES, gguf_file


class Recorder(Recording):
    def __init__(self, live):
        super().__init__()
        self.live, self.takes = live, []

    def play(self, asked, *conversation):
        got = self.live.reply(*conversation) if conversation else self.live.write(**asked)
        self.takes.append({"asked": asked, "got": got})
        return super().play(asked)


def record():
    name = WEIGHTS["granite"].name
    with llama_server(gguf_file("granite")) as address:
        recorder = Recorder(LocalModel(name, engine(address)))
        choose_model(recorder)
        for language in LANGUAGES:
            with tempfile.TemporaryDirectory() as folder, chdir(folder):
                set_language(language)
                add_samples()
                namespace = {}
                for block in read_lesson("12-real-models", language).blocks:
                    if isinstance(block, Code):
                        exec(block.source, namespace)
    takes = ",\n".join(json.dumps(take, ensure_ascii=False) for take in recorder.takes)
    TAPE.write_text(f'{{"model": "{name}", "takes": [\n{takes}\n]}}\n', encoding="utf-8")


def scores_on_server(weights, cases):
    with llama_server(weights) as address:
        model = LocalModel(weights.name, engine(address))
        for case in cases:
            with tempfile.TemporaryDirectory() as folder, chdir(folder):
                set_language(case[0])
                add_samples()
                yield score(model, case)


def measure(weights, requests, in_page):
    cases = read_cases(Path(__file__).with_name(f"{requests}.txt").read_text(encoding="utf-8"))
    results = []
    for result in (scores_in_page if in_page else scores_on_server)(weights, cases):
        results.append(result)
        print(json.dumps(result, ensure_ascii=False), flush=True)
    for language in LANGUAGES:
        right = [result["right"] for result in results if result["language"] == language]
        print(f"{language}: {sum(right)} of {len(right)} right")
    seconds = [turn for result in results for turn in result["seconds"]]
    print(f"{len(seconds)} turns: median {statistics.median(seconds):.1f} s, most {max(seconds)} s")


parser = argparse.ArgumentParser(prog="python -m tests.real_model", description=__doc__)
parser.add_argument("task", choices=["tuning", "held_out", "record"])
parser.add_argument("--model", choices=SOURCES, default="granite")
parser.add_argument("--file", type=Path, help="any GGUF file, in place of --model")
parser.add_argument("--in-page", action="store_true", help="in Chromium, not under llama-server")
options = parser.parse_args()
if options.task == "record":
    record()
else:
    measure(options.file or gguf_file(options.model), options.task, options.in_page)
