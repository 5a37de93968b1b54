"""A log of what an agent did: one trace id per request, durations and sizes, no private text."""

import logging
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from petit_agent.base.run import Run
from petit_agent.messages import is_error
from petit_agent.taught.dispatcher import dispatch
from petit_agent.taught.loop import run_agent

log = logging.getLogger("agent")


@contextmanager
def logged(trace_id: str, step: str) -> Iterator[dict]:
    """Log the start and the end of a step, with the facts that it notes."""
    facts: dict = {}
    start = time.perf_counter()
    log.info(f"{trace_id} {step} started")
    try:
        yield facts
    except BaseException as error:
        facts["error"] = type(error).__name__
        raise
    finally:
        facts["ms"] = round((time.perf_counter() - start) * 1000)
        details = " ".join(f"{key}={value}" for key, value in facts.items())
        if "error" in facts:
            log.error(f"{trace_id} {step} failed {details}")
        else:
            log.info(f"{trace_id} {step} completed {details}")


def observed_run(
    goal: str,
    model: Callable,
    tools: dict,
    max_steps: int = 10,
    dispatch: Callable = dispatch,
    history: list | tuple = (),
) -> Run:
    """run_agent, with every step logged under one trace id."""
    trace_id = uuid.uuid4().hex[:8]

    def watch_model(messages: list, schemas: list) -> object:
        with logged(trace_id, "model") as facts:
            facts["messages"] = len(messages)
            return model(messages, schemas)

    def watch_dispatch(call: dict, tools: dict) -> object:
        name = call["function"]["name"]
        with logged(trace_id, name if name in tools else "unknown_tool") as facts:
            message = dispatch(call, tools)
            facts["size"] = len(message["content"])
            if is_error(message):
                facts["error"] = "tool_error"
            return message

    with logged(trace_id, "request") as facts:
        run = run_agent(goal, watch_model, tools, max_steps, watch_dispatch, history)
        if run.stop_reason != "answered":
            facts["error"] = run.stop_reason
        return run
