"""Why a reply ended, in the words of any provider. Only a known good reason makes an answer."""

from petit_agent.language import _
from petit_agent.messages import CUT, FILTERED
from petit_agent.providers.failures import ProviderError

# Some local servers give no reason at all.
FINISHED = {
    *("", "stop", "tool_calls", "eos", "eos_token"),
    *("end_turn", "tool_use", "stop_sequence"),
    "completed",
}
UNFINISHED_AS = {
    **dict.fromkeys((CUT, "model_length", "incomplete"), CUT),
    **dict.fromkeys(("max_tokens", "model_context_window_exceeded", "pause_turn"), CUT),
    **dict.fromkeys((FILTERED, "refusal", "schema_enforcement_failed"), FILTERED),
}


def finish_reason(given: object, source: str) -> str | None:
    """None for a whole reply, CUT or FILTERED for an unfinished one, and an error otherwise."""
    # Gemini adds a detail, as in "content_filter: RECITATION".
    word = str(given or "").partition(":")[0].strip().lower()
    if word in FINISHED or word in UNFINISHED_AS:
        return UNFINISHED_AS.get(word)
    raise ProviderError(
        _(
            "The reply from {host} ended with “{reason}”, so it cannot be used. Try again.",
            host=source,
            reason=str(given)[:100],
        )
    )
