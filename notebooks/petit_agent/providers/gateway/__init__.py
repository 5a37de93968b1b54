"""Plays a provider's server, inside this process, so that an official SDK can talk to any model.

Each wire format has a module with the same three functions: `read` a request into the course's
messages and schemas, `write` the model's message as a response, and cut a response into `events`.

A provider that has the request's own format gets the request as written. One of another format
gets it translated (`options`). `stand_in` has the rule for every other model.
"""

import itertools
import json
from collections.abc import Callable
from typing import NamedTuple

from petit_agent.base.model import Model
from petit_agent.language import _
from petit_agent.messages import UNFINISHED, ModelError, arguments_of, calls_in, text_of
from petit_agent.messages.rules import rejection
from petit_agent.providers.client import Client
from petit_agent.providers.failures import ProviderError
from petit_agent.providers.gateway import chat, messages, responses, stand_in
from petit_agent.providers.gateway.options import Option, read_options, with_options
from petit_agent.providers.table import CHAT, MESSAGES, RESPONSES

FORMATS = {CHAT: chat, RESPONSES: responses, MESSAGES: messages}


class Answer(NamedTuple):
    status: int
    content_type: str
    text: str


class Gateway:
    def __init__(self, current_model: Callable[[], Callable[..., dict]]) -> None:
        self.current_model = current_model
        self._numbers = itertools.count(1)
        self._turns: dict[str, dict] = {}
        self._stored: dict[str, list[dict]] = {}

    def answer(self, url_path: str, content: bytes) -> Answer:
        try:
            path = next((path for path in FORMATS if url_path.endswith(path)), None)
            if path is None:
                message = _("The course's connection does not serve {path}.", path=url_path)
                raise ProviderError(message, 404)
            request = json.loads(content)
            if request.get("thread"):
                # On this code, Anthropic's tool runner goes back to sending the whole history.
                message = _("Nothing is stored here: send the whole history.")
                return _error(400, message, error_code="thread_unsupported_request")
            response = self._respond(path, request)
        except ModelError as error:
            return _error(error.status if isinstance(error, ProviderError) else 400, str(error))
        if not request.get("stream"):
            return Answer(200, "application/json", json.dumps(response))
        events = map(_server_sent, FORMATS[path].events(response))
        return Answer(200, "text/event-stream", "".join(events))

    def _respond(self, path: str, request: dict) -> dict:
        model = self.current_model()
        if isinstance(model, Client) and model.path == path:
            return _relay(model, request)
        history, schemas, options = _read(path, request)
        if previous := request.get("previous_response_id"):
            history = self._continued(previous, history)
        if problem := rejection(history):
            raise ModelError(problem)
        if isinstance(model, Client):
            message = with_options(model, options)(self._with_raw(history), schemas)
            self._turns[_turn_key(history, message)] = message
            request = request | {"model": model.model}
        else:
            message = stand_in.ask(model, history, schemas, options)
        response: dict = FORMATS[path].write(message, request, next(self._numbers))
        if path == RESPONSES and request.get("store") is not False:
            self._stored[response["id"]] = [*history, message]
        return response

    def _continued(self, response_id: str, new: list[dict]) -> list[dict]:
        """As at OpenAI, a stored response brings its conversation but not its instructions."""
        if response_id not in self._stored:
            raise ModelError(_("Nothing is stored here: send the whole history."))
        system = [each for each in new if each["role"] == "system"]
        talk = [each for each in self._stored[response_id] + new if each["role"] != "system"]
        return system + talk

    def _with_raw(self, history: list[dict]) -> list[dict]:
        """Another provider's signatures do not fit in this wire format, so they wait here."""
        return [
            self._turns.get(_turn_key(history[:place], message), message)
            if calls_in(message)
            else message
            for place, message in enumerate(history)
        ]


def _turn_key(before: list[dict], message: dict) -> str:
    """Ids alone do not tell turns apart: some servers start again from call_0 each time."""
    asked = max((place for place, each in enumerate(before) if each["role"] == "user"), default=0)
    since = [text_of(each) for each in before[asked:] if each["role"] in ("user", "tool")]
    calls = [
        (call["id"], call["function"]["name"], arguments_of(call)) for call in calls_in(message)
    ]
    return json.dumps([since, text_of(message).strip(), calls], sort_keys=True)


def _error(status: int, message: str, **details: str) -> Answer:
    error: dict = {"type": "invalid_request_error" if status < 500 else "api_error"}
    error |= {"message": message, "details": details} if details else {"message": message}
    return Answer(status, "application/json", json.dumps({"type": "error", "error": error}))


def _read(path: str, request: dict) -> tuple[list[dict], list[dict], dict[str, Option]]:
    try:
        history, schemas = FORMATS[path].read(request)
        options = read_options(path, request)
    except KeyError as missing:
        raise ModelError(_("The request lacks the field {field}.", field=missing)) from None
    except (TypeError, AttributeError):
        raise ModelError(_("A field of the request has the wrong type.")) from None
    return history, schemas, options


class _Relay(Model):
    """Passes the SDK's own request to the provider, as a model so that the trace shows it."""

    def __init__(self, client: Client, request: dict) -> None:
        self.client, self.request = client, request
        self.label = f"{request.get('model')} ({client.endpoint.host})"

    def reply(self, messages: list[dict], schemas: list[dict]) -> dict:
        self.response = self.client.post(self.request)
        return self.client.message(self.request, self.response)


def _relay(client: Client, request: dict) -> dict:
    # Python in a page waits for a whole reply, so a stream is made from it afterwards.
    whole = {key: value for key, value in request.items() if not key.startswith("stream")}
    relay = _Relay(client, whole)
    try:
        history, schemas, _options = _read(client.path, request)
    except ModelError:
        history, schemas = [], []  # Only the trace needs them: the provider is the judge.
    reason = relay(history, schemas)["finish_reason"]
    if client.path == CHAT and reason in UNFINISHED:
        # The SDK knows "content_filter", but not "content_filter: RECITATION".
        choice = relay.response["choices"][0]
        if not choice["message"].get("refusal"):
            choice["finish_reason"] = reason
    return relay.response


def _server_sent(event: dict | str) -> str:
    if isinstance(event, str):
        return f"data: {event}\n\n"
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"
