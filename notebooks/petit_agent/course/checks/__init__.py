"""One module of checks for each lesson. The exercise `read-call` is judged by `check_read_call`."""

import json
from importlib import import_module
from pathlib import Path

from petit_agent.bridge import raise_if_stopped
from petit_agent.grading.grader import judged
from petit_agent.grading.verdict import Verdict
from petit_agent.language import _

# Listed, so that a check imports its own lesson's module and no other.
# Part 4's are in part4/, which the browser fetches only when it is used: name them "part4.module".
EXERCISES = {
    "llm": ["predict-word"],
    "tool_calling": ["read-call"],
    "dispatcher": ["fix-dispatcher", "write-dispatcher"],
    "loop": ["fix-loop", "write-loop"],
    "read_file": ["read-file"],
    "tool_design": ["describe-tool", "shorten-result", "honest-miss"],
    "guardrails": ["cap-refund", "fix-fence", "write-approval"],
    "memory": ["forget-fact", "fix-summary", "write-window"],
    "retrieval": ["rank-passages", "fix-sources", "invented-sources"],
    "prompt_injection": ["job-tools", "fix-recipient", "close-exit"],
    "observability": ["find-unfinished", "fix-leaky-log", "watch-model"],
    "real_models": ["apply-temperature", "anthropic-calls", "fix-retries"],
    "sdks": ["openai-loop", "anthropic-loop", "write-runner"],
    "agno_agent": ["agno-agent", "agno-sessions"],
    "capstone": ["pass-rate", "protect-tools"],
    "part4.structured_output": ["visit-shape", "fix-feedback", "find-made-up"],
    "part4.mcp": ["serve-tool", "write-server", "fix-client"],
    "part4.workflows": ["write-router", "fix-evaluator", "agent-as-tool"],
    "part4.your_data": ["fix-query", "hide-column", "first-rows"],
    "part4.coding_agent": ["read-excerpt", "protect-tests", "undo-edit"],
}
# A teacher's checks, which the build of their course copies here. They come before ours.
_OWN = Path(__file__).with_name("own.json")
EXERCISES = (json.loads(_OWN.read_bytes()) if _OWN.exists() else {}) | EXERCISES


def check(exercise: str, source: str) -> None:
    """Judge `source` as an answer to an exercise, and show the verdict."""
    grade(exercise, source).show()


def grade(exercise: str, source: str) -> Verdict:
    for name, exercises in EXERCISES.items():
        if exercise in exercises:
            module = import_module(f"{__name__}.{name}")
            verdict = judged(getattr(module, f"check_{exercise.replace('-', '_')}"), source)
            raise_if_stopped()
            return verdict
    raise LookupError(_("There is no exercise named {exercise}.", exercise=exercise))
