"""Failures, retries, and where a key may go."""

import json
import threading
import traceback
from contextlib import suppress

import pytest

from petit_agent import run_agent, set_language, tracing
from petit_agent.messages import ModelError
from petit_agent.providers import AnthropicMessages, OpenAIChat, OpenAIResponses
from petit_agent.providers.table import PROVIDERS
from tests.mock_provider import KEY, MockProvider, chat_reply

CLIENTS = [OpenAIChat, OpenAIResponses, AnthropicMessages]
ASK = [{"role": "user", "content": "Hello"}]


def failure(model):
    with pytest.raises(ModelError) as caught:
        model(ASK)
    return "".join(traceback.format_exception(caught.value))


def error(message, **fields):
    return {"error": {"message": message, **fields}}


@pytest.mark.parametrize(
    ("status", "body", "says", "tries"),
    [
        (401, error("Incorrect API key"), "did not accept the key", 1),
        (400, [error("API key not valid.")], "did not accept the key", 1),
        (401, error("CORS requests are not allowed for this Organization"), "will not help", 1),
        (401, error("Your IP is not on the list"), "(HTTP 401: Your IP is not on the list)", 1),
        (400, error("tools need /v1/responses or reasoning_effort none"), "OpenAIResponses", 1),
        (404, error("This model is in v1/responses, not v1/chat/completions"), "Responses API", 1),
        (403, "error code: 1010", "or a filter on the way", 1),
        (403, error("Not in your region"), "denies access", 1),
        (429, error("Quota", code="insufficient_quota"), "no credit", 1),
        (400, error("Your credit balance is too low"), "no credit", 1),
        (402, "", "no credit", 1),
        (404, error("model 'm' not found, try pulling it"), "no model named m", 1),
        (400, {"message": "Invalid model: m"}, "no model named m", 1),
        (400, error("This model's context is full"), "rejected the request. (HTTP 400: This m", 1),
        (404, "<h1>Not found</h1>", "no API at this address", 1),
        (429, error("Slow down"), "too many requests", 3),
        (408, "", "rejected the request", 3),
        (409, "", "rejected the request", 3),
        (529, error("Overloaded"), "problem of its own", 3),
        (200, "<html>Log in to the school network</html>", "did not reply in JSON", 1),
        (200, "[" * 100_000, "did not reply in JSON", 1),
        (200, error("Upstream failed"), "in place of a reply. (HTTP 200: Upstream failed)", 1),
        (200, {"hello": "world"}, "not in the format", 1),
        (200, " " * 10_000_001, "larger than 10 MB", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_each_failure_gets_its_plain_message(status, body, says, tries, server, waits):
    server.will(body, status, times=5)
    assert says in failure(OpenAIChat("m", server.url, KEY))
    assert len(server.requests) == tries
    assert waits == [0.5, 1.0][: tries - 1]


def test_an_error_with_status_200_points_at_an_address_without_a_version(server):
    server.will({"error": "Unexpected endpoint or method."})
    assert "may need /v1" in failure(OpenAIChat("m", server.url.removesuffix("/v1")))
    assert server.requests[0].headers.get_all("User-Agent") == ["petit-agent"]


@pytest.mark.parametrize("quoted", ["sk-te****cdef", "sk-...cdef", "…cdef", "cdef", KEY[:12]])
def test_a_refused_key_is_not_quoted_in_part(quoted, server):
    server.will(error(f"Incorrect key: {quoted}. See your account."), 401)
    assert "Incorrect key: *** See your account." in failure(OpenAIChat("m", server.url, KEY))


def test_failures_speak_french(server):
    server.will("", 401)
    set_language("fr")
    try:
        assert "a refusé la clé" in failure(OpenAIChat("m", server.url, KEY))
    finally:
        set_language("en")


def test_a_retry_waits_as_told_but_not_for_long(server, waits):
    server.will("", 429, retry_after="3")
    server.will(lambda handler: handler.connection.close())
    assert OpenAIChat("m", server.url)(ASK)["content"]
    assert waits == [3, 1.0]
    server.will("", 429, retry_after="3600")
    assert "too many requests" in failure(OpenAIChat("m", server.url))
    assert waits == [3, 1.0]


def test_a_server_that_is_off(waits):
    with MockProvider() as server:
        model = OpenAIChat("m", server.url)
    assert "Cannot reach 127.0.0.1" in failure(model)
    assert len(waits) == 2


def test_a_silent_or_dripping_server_times_out_once(server):
    def drip(handler):
        with suppress(OSError):
            handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
            while not threading.Event().wait(0.02):
                handler.wfile.write(b" ")

    server.will_hang()
    server.will(drip)
    for _try in range(2):
        assert "did not reply within" in failure(OpenAIChat("m", server.url, timeout=0.4))
    assert len(server.requests) <= 2


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_no_redirect_is_followed(client, status, server):
    with MockProvider() as elsewhere:
        server.will("", status, location=elsewhere.url + client.path)
        assert "redirects elsewhere" in failure(client("m", server.url, KEY))
    assert not elsewhere.requests


def test_a_proxy_is_not_asked_for_this_computer(server, monkeypatch):
    with MockProvider() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        OpenAIChat("m", server.url, KEY)(ASK)
    assert server.requests and not proxy.requests


@pytest.mark.parametrize("key", [KEY, "hunter2"])
@pytest.mark.parametrize("status", [200, 400, 401, 500])
def test_a_key_that_the_server_echoes_is_not_in_the_error(key, status, server):
    escaped = json.dumps(error(f"Bad: {key}")).replace("/", "\\/")
    for body in escaped, f"Bad: {key}":
        server.replies.clear()
        server.will(body, status, times=3)
        assert key[-7:] not in failure(OpenAIChat("m", server.url, key))


def test_a_key_is_in_no_repr_reply_or_trace(server):
    server.will(chat_reply(content=f"You sent {KEY}"))
    model = OpenAIChat("m", server.url, KEY)
    with tracing.recording() as traces:
        run = run_agent("Hello", model, {})
    assert run.answer == "You sent ***"
    assert KEY not in repr([model, vars(model), run.messages, traces])


def test_a_providers_variable_is_for_its_own_address_only(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert OpenAIChat().endpoint.api_key == KEY
    assert OpenAIChat(base_url=PROVIDERS["mistral"].base_url).lacks_key
    OpenAIChat("m", server.url)(ASK)
    assert "Authorization" not in server.requests[0].headers


def test_a_missing_key_is_named_before_any_request(monkeypatch):
    monkeypatch.setattr("petit_agent.providers.endpoint.Endpoint.post", None)
    assert "set ANTHROPIC_API_KEY" in failure(AnthropicMessages())


@pytest.mark.parametrize(
    ("base_url", "key", "says"),
    [
        (f"https://example.invalid/v1?key={KEY}", "", "must look like"),
        ("https://me:0123456789abcdef@example.invalid/v1", "", "must look like"),
        ("file:///v1", "", "must look like"),
        ("localhost:8080", "", "must look like"),
        ("http://127.0.0.1:99999/v1", "", "must look like"),
        ("http://127.0.0.1:0/v1", f"{KEY}\nX-Other: 1", "no spaces or accents"),
        ("http://example.invalid/v1", KEY, "Use https://"),
    ],
)
def test_unsafe_settings_are_refused_without_being_quoted(base_url, key, says):
    with pytest.raises(ModelError, match=says) as caught:
        OpenAIChat("m", base_url, key)
    assert KEY[-16:] not in str(caught.value)
