"""An address and the key that belongs to it. Posts JSON there, and retries what is worth it."""

import json
import re
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from time import sleep
from urllib.parse import urlsplit

from petit_agent.language import _
from petit_agent.messages import ModelError
from petit_agent.providers import browser, wire
from petit_agent.providers.address import address_fault
from petit_agent.providers.failures import ProviderError, explain, unreachable, worth_retrying
from petit_agent.providers.wire import MAX_REPLY_BYTES, Reply, Request

RETRY_DELAYS = (0.5, 1.0)
LONGEST_WAIT = 20


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    api_key: str = field(repr=False)
    timeout: float

    def __post_init__(self) -> None:
        # The page has checked the key that it holds.
        key = "" if self.api_key.startswith(browser.PAGE_KEY) else self.api_key
        if fault := address_fault(self.base_url, key):
            raise ModelError(fault)

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).netloc

    def post(self, path: str, body: dict, headers: dict[str, str]) -> dict:
        headers = {"Content-Type": "application/json", **headers}
        if self.api_key:
            headers["Authorization"] = f"Bearer {self.api_key}"
        reply = self._send(Request(self.base_url + path, headers, json.dumps(body), self.timeout))
        if len(reply.text) > MAX_REPLY_BYTES:
            raise ProviderError(_("The reply from {host} is larger than 10 MB.", host=self.host))
        if reply.status >= 300:
            raise self._failure(reply, body)
        try:
            answer = json.loads(self._without_key(reply.text))
        except (ValueError, RecursionError):
            answer = None
        if not isinstance(answer, dict):
            raise ProviderError(
                _("{host} did not reply in JSON. Is this the address of its API?", host=self.host)
            )
        if answer.get("error"):
            raise self._failure(reply, body)
        return answer

    def _send(self, request: Request) -> Reply:
        send = browser.send if sys.platform == "emscripten" else wire.send
        delays = list(RETRY_DELAYS)
        while True:
            try:
                reply = send(request)
            except TimeoutError:
                # No second try: the provider may be charging for the first.
                message = _(
                    "{host} did not reply within {seconds} seconds.",
                    host=self.host,
                    seconds=self.timeout,
                )
                raise ProviderError(message, 504) from None
            except OSError as error:
                if not delays:
                    raise unreachable(self.host, error) from None
                sleep(delays.pop(0))
                continue
            if not delays or not worth_retrying(reply):
                return reply
            delay = delays.pop(0)
            if re.fullmatch(r"\d+(\.\d+)?", reply.retry_after):
                delay = float(reply.retry_after)
            if delay > LONGEST_WAIT:
                return reply
            sleep(delay)

    def _failure(self, reply: Reply, body: dict) -> ProviderError:
        clean = reply._replace(text=self._without_key(reply.text))
        versioned = bool(re.search(r"/v\d", urlsplit(self.base_url).path))
        return explain(clean, self.host, body.get("model", ""), self.api_key, versioned)

    def _without_key(self, text: str) -> str:
        # Local servers take a dummy such as "ollama", and hiding that word would spoil replies.
        if len(self.api_key) < 8:
            return text
        with suppress(ValueError, RecursionError):
            text = json.dumps(json.loads(text))  # JSON has several spellings of each character.
        return text.replace(json.dumps(self.api_key)[1:-1], "***").replace(self.api_key, "***")
