"""The model menu's "Test the connection": one short request that should bring a tool call."""

from petit_agent.display.markup import show, tag
from petit_agent.language import _
from petit_agent.messages import ModelError
from petit_agent.models.choice import make_model
from petit_agent.taught.schemas import describe
from petit_agent.taught.tools import get_time

TRIAL_TYPE = "application/vnd.petit-agent.trial+json"


def show_trial(provider: str, model: str, base_url: str, api_key: str) -> None:
    question = [{"role": "user", "content": _("What time is it?")}]
    try:
        # `reply` leaves no trace to draw.
        reply = make_model(provider, model, base_url, api_key).reply(question, [describe(get_time)])
    except ModelError as error:
        tone, message = "bad", str(error)
    else:
        tone, message = "good", _("It works: {model} replied and called a tool.", model=model)
        if not reply.get("tool_calls"):
            tone = ""
            message = _(
                "{model} replied, but called no tool when it needed one. It may not suit an agent.",
                model=model,
            )
    show(message, tag("p", message), {TRIAL_TYPE: {"tone": tone, "message": message}})
