"""One turn of the playground's chat. The notebook's hooks draw the trace that follows it."""

import ast
import inspect
import traceback
from typing import Any

from IPython.core.getipython import get_ipython

from petit_agent.base.run import Run
from petit_agent.display.errors import explain, learner_frames
from petit_agent.display.markup import Html, show
from petit_agent.language import _
from petit_agent.messages import ModelError
from petit_agent.tracing import trace_from
from petit_agent.tracing.timeline import clip, ending

MEDIA_TYPE = "application/vnd.petit-agent.reply+json"
MAX_ANSWER_LENGTH = 50_000


def show_reply(source: str, message: str, history: list[dict]) -> None:
    """`source` is the first cell, which has run."""
    shell: Any = get_ipython()
    cell = compile(shell.transform_cell(source), "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    # Python still holds the `agent` of an earlier version of the cell.
    agent = shell.user_ns.get("agent") if "agent" in cell.co_names else None
    # Half an emoji, cut by a paste, is not text that can be sent anywhere.
    message = message.encode(errors="replace").decode()
    show("", Html(), {MEDIA_TYPE: reply(agent, message, history, shell.user_ns)})


def reply(agent: Any, message: str, history: list[dict], namespace: dict) -> dict[str, str]:
    """The `Reply` of lite/src/playground/turn.ts."""
    if problem := _unusable(agent):
        return {"problem": problem, "detail": "def agent(message, history):"}
    try:
        result = agent(message, history)
    except ModelError as error:
        return {"problem": str(error)}
    except Exception as error:
        hint = (explain(error) or "").replace("`", "")
        problem = f"{_('Your agent stopped on an error.')} {hint}".strip()
        return {"problem": problem, "detail": _where(error, namespace)}

    if isinstance(result, Run) and result.stop_reason != "answered":
        why = ending(trace_from([], result.stop_reason))
        return {"problem": f"{_('Your agent gave no answer.')} {why}"}
    if result is None:
        return {"problem": _("Your agent returned None: its loop gave up, or a return is missing.")}
    answer = result.answer if isinstance(result, Run) else result
    if answer is None or not str(answer).strip():
        return {"problem": _("Your agent gave no answer.")}
    return {"answer": clip(str(answer), MAX_ANSWER_LENGTH)}


def _unusable(agent: Any) -> str | None:
    if not callable(agent):
        return _("The first cell defines no agent. It needs a function that starts like this:")
    try:
        inspect.signature(agent).bind("", [])
        if not inspect.iscoroutinefunction(agent):
            return None
    except (TypeError, ValueError):
        pass
    return _("The chat cannot call your agent. Its function must start like this:")


def _where(error: Exception, namespace: dict) -> str:
    """The reader's last line on the way to the error, then the error."""
    frames = traceback.StackSummary.extract(iter(learner_frames(error, namespace)[-1:]))
    lines = [f"{frame.name}(): {frame.line}\n" for frame in frames]
    return clip("".join([*lines, *traceback.format_exception_only(error)]).strip(), 2000)
