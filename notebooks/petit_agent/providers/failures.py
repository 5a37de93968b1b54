"""What went wrong with a request, in words that say what to do next."""

import json
import re
import sys

from petit_agent.language import _
from petit_agent.messages import ModelError
from petit_agent.providers.wire import Reply

# Providers disagree on statuses: an empty account is a 400, 402 or 429, and Gemini's bad key a 400.
NO_CREDIT = re.compile("insufficient_quota|credit balance|billing_error|insufficient credit", re.I)
BAD_KEY = re.compile("API_KEY_INVALID|api key not valid|valid api key", re.I)
UNKNOWN_MODEL = re.compile(r"model_not_found|invalid.model|\bmodel\b", re.I)


class ProviderError(ModelError):
    def __init__(self, message: str, status: int = 502) -> None:
        super().__init__(message)
        self.status = status


def worth_retrying(reply: Reply) -> bool:
    busy = reply.status in (408, 409, 429) or reply.status >= 500
    return busy and not NO_CREDIT.search(reply.text)


def unreachable(host: str, cause: OSError) -> ProviderError:
    message = _("Cannot reach {host}. Check the address, and that the server is on.", host=host)
    if sys.platform == "emscripten":
        message += " " + _(
            "A browser does not give the cause: it may also be a wrong key, or a server that "
            "does not accept requests from this site (CORS). For Ollama, set OLLAMA_ORIGINS."
        )
    return ProviderError(f"{message} ({cause.strerror})" if cause.strerror else message)


def explain(reply: Reply, host: str, model: str, key: str) -> ProviderError:
    status, text = reply.status, reply.text
    if 300 <= status < 400:
        message = _("{host} redirects elsewhere. Enter the final address instead.", host=host)
        return ProviderError(message)
    if status == 401 or BAD_KEY.search(text):
        # The server's own words are left out: they often quote part of the key.
        message = _("{host} did not accept the key. Check it, or make a new one.", host=host)
        return ProviderError(message, 401)
    if status == 402 or NO_CREDIT.search(text):
        message = _("Your account at {host} has no credit left.", host=host)
    elif status == 403:
        message = _("{host} denies access. Check the key and what it may use.", host=host)
    elif status == 429:
        message = _("{host} has had too many requests. Wait a minute, then try again.", host=host)
    elif (found := UNKNOWN_MODEL.search(text)) and (status == 404 or found[0].lower() != "model"):
        message = _("{host} has no model named {model}. Check the name.", host=host, model=model)
    elif status in (404, 405):
        message = _("{host} has no API at this address, which usually ends in /v1.", host=host)
    elif status >= 500:
        message = _("{host} has a problem of its own. Try again later.", host=host)
    else:
        message = _("{host} rejected the request.", host=host)
    words = server_words(text).replace(key, "***") if key else server_words(text)
    detail = _("HTTP {status}: {detail}", status=status, detail=words)
    return ProviderError(f"{message} ({detail})", max(status, 400))


def server_words(text: str) -> str:
    try:
        error = json.loads(text)
    except (ValueError, RecursionError):
        error = text
    if isinstance(error, list) and error:
        error = error[0]
    for field in ("error", "message"):
        if isinstance(error, dict):
            error = error.get(field) or error
    return " ".join(str(error)[:300].split()) or "-"
