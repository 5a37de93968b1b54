"""A trace as HTML. Radio buttons do the stepping, so it needs no script anywhere."""

import json
import uuid
from typing import Any

from petit_agent.display.markup import Html, show, tag
from petit_agent.language import _
from petit_agent.messages import text_of
from petit_agent.tracing import Trace, request_in
from petit_agent.tracing.text import trace_text
from petit_agent.tracing.timeline import (
    Step,
    author_name,
    clip,
    ending,
    inner_runs,
    model_name,
    steps_of,
)

MAX_RUNS = 30
MAX_STEPS = 3000
MAX_JSON_LENGTH = 50_000
# Past this many messages a turn lists only the new ones, or the page would grow as steps squared.
MAX_REPEATED = 12


def show_traces(traces: list[Trace]) -> None:
    traces = [trace for trace in traces if not trace.depth]
    if len(traces) == 1:
        is_run = traces[0].stop_reason is not None or len(traces[0].turns) > 1
        show(trace_text(traces[0]), trace_html(traces[0], open=is_run))
    elif traces:
        title = _("{count} traces", count=len(traces))
        models = ", ".join(dict.fromkeys(map(model_name, traces)))
        runs = [
            trace_html(trace, title=clip(text_of(request_in(trace.history)), 70))
            for trace in traces[:MAX_RUNS]
        ]
        if len(traces) > MAX_RUNS:
            runs.append(tag("p", _("Only the first {count} are drawn.", count=MAX_RUNS)))
        markup = tag("details", _summary(title, models), *runs, class_="trace trace-group")
        show(f"{title} [{models}]", markup)


def trace_html(trace: Trace, open: bool = False, title: str = "", fault: int | None = None) -> Html:
    """`fault` is the index of a turn to point out."""
    steps = steps_of(trace)
    shown, group = steps[:MAX_STEPS], f"trace-{uuid.uuid4().hex[-10:]}"
    items = [
        _step_html(trace, step, group, number, len(shown), fault is not None and step.turn == fault)
        for number, step in enumerate(shown, 1)
    ]
    cut = _("Only the first {count} are drawn.", count=MAX_STEPS) if len(steps) > len(shown) else ""
    is_long = len(shown) > 14
    heading = _("Trace of {count} steps", count=len(steps)) if is_long else _("Trace")
    everything = tag("input", type="radio", name=group, id=f"{group}-all", checked=True)
    return tag(
        "details",
        _summary(title or heading, model_name(trace)),
        tag(
            "div",
            tag("label", everything, _("Show all"), class_="trace-button trace-all"),
            _button(_("Step through"), f"{group}-1", "trace-start"),
            class_="trace-bar",
        ),
        tag("ol", *items, class_="trace-steps" + " trace-long" * is_long),
        tag("p", f"{cut} {ending(trace)}".strip(), class_="trace-end"),
        class_="trace",
        open=open,
    )


def _summary(title: str, models: str) -> Html:
    return tag("summary", tag("b", title), " ", tag("span", models, class_="trace-model"))


def _button(text: str, target: str, kind: str = "") -> Html:
    # A span, since a radio with several labels is read badly aloud; its own arrow keys step too.
    label = tag("label", text, for_=target, class_=f"trace-button {kind}".strip())
    return tag("span", label, **{"aria-hidden": "true"})


def _step_html(trace: Trace, step: Step, group: str, number: int, total: int, faulty: bool) -> Html:
    radio = tag("input", type="radio", name=group, id=f"{group}-{number}")
    heading = tag("span", tag("b", author_name(step.author)), " ", step.action)
    body = [_call_html(*step.answers)] if step.answers else []
    body += [tag("div", step.text, class_="trace-text")] if step.text else []
    body += [_call_html(*call) for call in step.calls]
    body += [tag("p", step.note, class_="trace-note")] if step.note else []
    body += [tag("p", _("Look at this turn."), class_="trace-note")] if faulty else []
    body += [_turn_html(trace, step.turn, faulty)] if step.turn is not None else []
    body += [trace_html(run, open=True, title=title) for title, run in inner_runs(trace, step)]
    moves = [_button(_("Previous"), f"{group}-{number - 1}")] if number > 1 else []
    moves.append(_button(_("Next"), f"{group}-{number + 1 if number < total else 'all'}"))
    return tag(
        "li",
        tag("label", radio, tag("span", str(number), class_="trace-number"), " ", heading),
        tag("div", *body, tag("div", *moves, class_="trace-moves"), class_="trace-body"),
        class_=f"trace-step by-{step.author}" + " trace-failed" * (step.failed or faulty),
    )


def _call_html(id: str, written: str) -> Html:
    return tag("div", tag("code", written), " ", tag("small", clip(id, 40)), class_="trace-call")


def _turn_html(trace: Trace, index: int, open: bool) -> Html:
    turn, last = trace.turns[index], trace.turns[index - 1] if index else None
    parts = []
    if last and len(last.sent) > MAX_REPEATED and turn.sent[: len(last.sent)] == last.sent:
        title = _("Received: the {count} messages of the last turn, then", count=len(last.sent))
        parts += _json_html(title, turn.sent[len(last.sent) :])
    else:
        parts += _json_html(_("Messages received"), turn.sent)
    if last and turn.schemas and turn.schemas == last.schemas:
        parts.append(tag("p", _("Tools offered: the same as in the last turn")))
    elif turn.schemas is not None:
        parts += _json_html(_("Tools offered"), turn.schemas)
    if turn.reply is not None:
        parts += _json_html(_("Message returned"), turn.reply)
    summary = tag("summary", _("Turn {number}: exactly what went in and out", number=index + 1))
    return tag("details", summary, *parts, class_="trace-turn", open=open)


def _json_html(title: str, value: Any) -> list[Html]:
    text = json.dumps(value, ensure_ascii=False, indent=2, default=repr)
    if len(text) > MAX_JSON_LENGTH:
        more = _("… and {count} more characters.", count=len(text) - MAX_JSON_LENGTH)
        text = f"{text[:MAX_JSON_LENGTH]}\n{more}"
    return [tag("p", title), tag("pre", text)]
