"""Record what models receive and return, and group those turns into runs."""

import inspect
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from petit_agent.messages import calls_in, field_of

MAX_DEPTH = 4


@dataclass
class Turn:
    sent: list
    schemas: list | None  # None where only the messages are known
    reply: Any = None  # None where the model raised
    inner: list[tuple[dict, "Trace"]] = field(default_factory=list)  # (call, run that it started)


@dataclass
class Trace:
    model: str | None
    history: list  # the caller's own list: it may gain results after the last turn
    turns: list[Turn] = field(default_factory=list)
    stop_reason: str | None = None
    depth: int = 0  # above 0, another run's turn holds this one


_recordings: list[list[Trace]] = []


@contextmanager
def recording() -> Iterator[list[Trace]]:
    """Collect the runs of a block. Outside one nothing is kept, so a server does not grow."""
    _recordings.append([])
    try:
        yield _recordings[-1]
    finally:
        _recordings.pop()


def snapshot(value: Any) -> Any:
    """A copy that later changes cannot reach, and that JSON can show."""
    return json.loads(json.dumps(value, default=repr, skipkeys=True))


def request_in(messages: list) -> Any:
    """The latest user message."""
    return next((item for item in reversed(messages) if field_of(item, "role") == "user"), None)


def begin_turn(model: str, messages: list, schemas: list) -> Turn:
    if not _recordings:
        return Turn(messages, schemas)
    trace = _run_continued_by(messages) or Trace(model, messages)
    last = trace.turns[-1] if trace.turns else Turn([], [])
    # Turns share their unchanged messages, or a long run would copy its history at every step.
    kept = last.sent if messages[: len(last.sent)] == last.sent else []
    turn = Turn(
        [*kept, *snapshot(messages[len(kept) :])],
        last.schemas if schemas == last.schemas else snapshot(schemas),
    )
    trace.history = messages
    trace.turns.append(turn)
    # Last, so that Stop never leaves a run without a turn.
    if len(trace.turns) == 1:
        _nest(trace)
        _recordings[-1].append(trace)
    return turn


def trace_from(messages: list, stop_reason: str) -> Trace:
    """What the messages alone tell of a run."""
    turns = [
        Turn(messages[:position], None, message)
        for position, message in enumerate(messages)
        if field_of(message, "role") == "assistant"
    ]
    return Trace(None, messages, turns, stop_reason)


def finish(messages: list, stop_reason: str) -> Trace:
    """Close the run that these messages belong to. A plain function as model recorded none."""
    trace = _run_continued_by(messages) if _recordings else None
    if trace is None:
        trace = trace_from(messages, stop_reason)
        if _recordings:
            _recordings[-1].append(trace)
    trace.history, trace.stop_reason = messages, stop_reason
    return trace


def _run_continued_by(messages: list) -> Trace | None:
    request = request_in(messages)
    under_way = bool(messages) and messages[-1] is not request
    # A tool may run a model of its own, so the run need not be the very last.
    runs = _open_runs()
    same_list = (trace for trace in runs if trace.history is messages)
    same_request = (run for run in runs if under_way and request == request_in(run.turns[-1].sent))
    return next(same_list, None) or next(same_request, None)


def _open_runs() -> list[Trace]:
    """The latest first."""
    return [trace for trace in reversed(_recordings[-1][-20:]) if trace.stop_reason is None]


def _nest(trace: Trace) -> None:
    """A run that starts while a dispatcher is carrying out a call belongs to that call.

    The dispatcher may be the learner's own, so it is known only by having the call as an argument.
    """
    waiting = [(call, run) for run in _open_runs() for call in calls_in(run.turns[-1].reply)]
    frame = inspect.currentframe()
    while waiting and (frame := frame and frame.f_back):
        names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
        given = [value for value in map(frame.f_locals.get, names) if isinstance(value, dict)]
        for call, run in waiting:
            if call in given:
                if run.depth < MAX_DEPTH:
                    trace.depth = run.depth + 1
                    run.turns[-1].inner.append((call, trace))
                return
