"""What went wrong with a request, in words that say what to do next."""

import json
import re
import sys
from urllib.parse import urlsplit

from petit_agent.language import _
from petit_agent.messages import ModelError
from petit_agent.providers.browser import PAGE_KEY
from petit_agent.providers.table import PROVIDERS
from petit_agent.providers.wire import LOOPBACK, Reply

# Providers disagree on statuses: an empty account is a 400, 402 or 429, and Gemini's bad key a 400.
NO_CREDIT = re.compile("insufficient_quota|credit balance|billing_error|insufficient credit", re.I)
BAD_KEY = re.compile("API_KEY_INVALID|api key not valid|valid api key", re.I)
UNKNOWN_MODEL = re.compile(r"model_not_found|invalid.model|\bmodel\b", re.I)
NEEDS_RESPONSES = re.compile(
    r"v1/responses.*v1/chat|v1/chat.*v1/responses|tools.*v1/responses", re.I
)
# A server that refuses a key often quotes its two ends.
KEY_LIKE = re.compile(r"[\d*…]|\.\.\.\w|\bsk-")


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
        if urlsplit(f"//{host}").hostname in LOOPBACK:
            message += " " + _(
                "From an https site, Safari blocks your own computer, and Chrome and Firefox "
                "ask for your permission first."
            )
    if host == urlsplit(PROVIDERS["llamacpp"].base_url).netloc:
        message += " " + _("Older versions of llama-server listen on port 8080.")
    return ProviderError(f"{message} ({cause.strerror})" if cause.strerror else message)


def explain(reply: Reply, host: str, model: str, key: str, versioned: bool = True) -> ProviderError:
    """`versioned` is whether the address has a version, such as /v1."""
    status = reply.status
    if 300 <= status < 400:
        message = _("{host} redirects elsewhere. Enter the final address instead.", host=host)
        return ProviderError(message)
    words = server_words(reply.text)
    words = words.replace(key, "***") if key else words
    if status == 401 or BAD_KEY.search(reply.text):
        status, words = 401, _without_key_ends(words, key)
    advice = _advice(status, reply.text, host, model, versioned)
    detail = _("HTTP {status}: {detail}", status=reply.status, detail=words)
    return ProviderError(f"{advice} ({detail})", status if status >= 400 else 502)


def _advice(status: int, text: str, host: str, model: str, versioned: bool) -> str:
    if status in (401, 403) and re.search(r"\bCORS\b", text):
        return _(
            "{host} refuses requests from a web page for this account. A new key will not help: "
            "run your code on your own computer, or ask the account's administrator.",
            host=host,
        )
    if status == 401:
        return _("{host} did not accept the key. Check it, or make a new one.", host=host)
    if status == 402 or NO_CREDIT.search(text):
        return _("Your account at {host} has no credit left.", host=host)
    if status == 403 and not text.lstrip().startswith(("{", "[")):
        return _("{host}, or a filter on the way, blocks this request.", host=host)
    if status == 403:
        return _("{host} denies access. Check the key and what it may use.", host=host)
    if status == 429:
        return _("{host} has had too many requests. Wait a minute, then try again.", host=host)
    if NEEDS_RESPONSES.search(text):
        return _(
            "{model} needs the Responses API for this. Choose OpenAI as the provider, or use "
            "OpenAIResponses in place of OpenAIChat.",
            model=model,
        )
    if (found := UNKNOWN_MODEL.search(text)) and (status == 404 or found[0].lower() != "model"):
        return _("{host} has no model named {model}. Check the name.", host=host, model=model)
    if status in (404, 405):
        return _("{host} has no API at this address, which usually ends in /v1.", host=host)
    if status >= 500:
        return _("{host} has a problem of its own. Try again later.", host=host)
    if status >= 400:
        return _("{host} rejected the request.", host=host)
    message = _("{host} sent an error in place of a reply.", host=host)
    return message if versioned else message + " " + _("Its address may need /v1 at the end.")


def _without_key_ends(words: str, key: str) -> str:
    ends = [key[:4], key[-4:]] if key and not key.startswith(PAGE_KEY) else []
    return " ".join(
        "***" if KEY_LIKE.search(word) or any(end in word for end in ends) else word
        for word in words.split()
    )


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
