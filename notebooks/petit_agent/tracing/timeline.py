"""Read a trace as a list of steps: who wrote what, in order."""

from dataclasses import dataclass, field
from typing import Any

from petit_agent.language import _
from petit_agent.messages import calls_in, field_of, is_error, text_of, text_or_json, why_unfinished
from petit_agent.tracing import Trace, Turn

MAX_STEP_LENGTH = 600


@dataclass
class Step:
    author: str  # "you", "model", "code" or "tool"
    action: str
    text: str = ""
    calls: list[tuple[str, str]] = field(default_factory=list)  # (id, the call as written)
    answers: tuple[str, str] | None = None  # the call that this step is the result of
    turn: int | None = None  # index in trace.turns
    failed: bool = False
    note: str = ""


def author_name(author: str) -> str:
    names = {"you": _("You"), "model": _("The model"), "code": _("Your code"), "tool": _("A tool")}
    return names[author]


def model_name(trace: Trace) -> str:
    return trace.model or _("Model not recorded")


def inner_runs(trace: Trace, step: Step) -> list[tuple[str, Trace]]:
    """The runs that a step's calls started, each with its title."""
    started = trace.turns[step.turn].inner if step.turn is not None else []
    return [
        (_("Inside {tool}", tool=clip(str(field_of(call.get("function"), "name")), 70)), run)
        for call, run in started
    ]


def clip(text: str, length: int = MAX_STEP_LENGTH) -> str:
    return text if len(text) <= length else text[:length] + "…"


def steps_of(trace: Trace) -> list[Step]:
    steps: list[Step] = []
    waiting: dict[str, tuple[str, Step]] = {}
    last = Turn([], None)
    for index, turn in enumerate([*trace.turns, None]):
        for message in _added_since(last, list(trace.history) if turn is None else turn.sent):
            steps.append(_sent_step(message, waiting))
        if turn is not None:
            steps.append(_reply_step(turn.reply, index, waiting))
            if turn.sent[: len(last.sent)] != last.sent:
                steps[-1].note = _(
                    "Some earlier messages were not sent this time, or were changed."
                )
            last = turn
    for _call, step in waiting.values():
        step.note = _("No result was added for this request.")
    return steps


def ending(trace: Trace) -> str:
    """Why the run stopped. A learner's own loop does not say, so its last turn tells."""
    reasons = {
        "answered": _("The model answered."),
        "max_steps": _("Stopped at the step limit (max_steps)."),
        "truncated": _("The reply was cut short (truncated)."),
        "refused": _("The model refused (refused)."),
        "interrupted": _("Interrupted before the model replied."),
    }
    if trace.stop_reason is not None:
        reason = str(trace.stop_reason)
        return reasons.get(reason) or _("Stopped: {reason}.", reason=reason)
    reply = trace.turns[-1].reply
    if reply is None:
        return _("Stopped by an error.")
    if unfinished := why_unfinished(reply):
        return reasons[unfinished]
    return (
        _("No answer yet: the model asked for a tool.") if calls_in(reply) else reasons["answered"]
    )


def _added_since(last: Turn, messages: list) -> list:
    if messages[: len(last.sent)] == last.sent:
        added = messages[len(last.sent) :]
    else:
        # An earlier result that comes back shortened is not a new one.
        shown = [field_of(message, "tool_call_id") for message in last.sent]
        shown = [id for id in shown if id and id not in [c.get("id") for c in calls_in(last.reply)]]
        added = [
            message
            for message in messages
            if message not in last.sent and field_of(message, "tool_call_id") not in shown
        ]
    # The last reply comes back in the history, and is on the timeline already.
    for position, message in enumerate(added):
        if last.reply is not None and field_of(message, "role") == "assistant":
            return added[:position] + added[position + 1 :]
    return added


def _reply_step(reply: Any, turn: int | None, waiting: dict[str, tuple[str, Step]]) -> Step:
    if reply is None:
        return Step("model", _("could not reply"), turn=turn, failed=True)
    calls = [(str(call.get("id")), _as_written(call)) for call in calls_in(reply)]
    action = _("asks for") if calls else _("answers")
    step = Step("model", action, clip(text_of(reply)), calls, turn=turn)
    waiting.update({id: (written, step) for id, written in calls})
    return step


def _sent_step(message: Any, waiting: dict[str, tuple[str, Step]]) -> Step:
    text = clip(text_of(message))
    match field_of(message, "role"):
        case "user":
            return Step("you", _("ask"), text)
        case "system" | "developer":
            return Step("code", _("gives instructions"), text)
        case "assistant":
            return _reply_step(message, None, waiting)
        case "tool":
            id = str(message.get("tool_call_id"))
            step = Step("tool", _("returns"), text)
            if is_error(message):
                step = Step("code", _("reports an error"), text, failed=True)
            if id in waiting:
                step.answers = (id, waiting.pop(id)[0])
            else:
                step.note, step.failed = _("This result matches no request of the model."), True
            if text in ("null", "None"):
                step.note = _("The tool returned None: is a return missing?")
            return step
    return Step("code", _("adds something that is not a message"), text, failed=True)


def _as_written(call: dict) -> str:
    function = call.get("function")
    arguments = text_or_json(field_of(function, "arguments"))
    return clip(f"{field_of(function, 'name')}({'' if arguments == '{}' else arguments})")
