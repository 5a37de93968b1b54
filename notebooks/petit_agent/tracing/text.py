"""A trace as plain text."""

import re

from petit_agent.tracing import Trace
from petit_agent.tracing.timeline import author_name, ending, inner_runs, steps_of


def trace_text(trace: Trace) -> str:
    lines = [f"[{trace.model}]"] if trace.model else []
    for number, step in enumerate(steps_of(trace), 1):
        lines.append(f"{number}. {author_name(step.author)} {step.action}")
        details = [f"{step.answers[1]}  #{step.answers[0]}"] if step.answers else []
        details += step.text.splitlines()
        details += [f"{written}  #{id}" for id, written in step.calls]
        details += [f"({step.note})"] if step.note else []
        for title, run in inner_runs(trace, step):
            details += [f"| {line}" for line in [title, *trace_text(run).splitlines()]]
        lines += [f"   {detail}" for detail in details]
    lines.append(ending(trace))
    # A file or a model must not be able to send escape codes to the terminal.
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", "\n".join(lines))
