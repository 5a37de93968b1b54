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
from petit_agent.providers.failures import ProviderError, explain, unreachable, worth_retrying
from petit_agent.providers.wire import LOOPBACK, MAX_REPLY_BYTES, Reply, Request

RETRY_DELAYS = (0.5, 1.0)
LONGEST_WAIT = 20
# No user name, query or fragment: an address is shown and saved, so it must not hold a key.
HOST = r"(\[[0-9a-f:]+\]|[\w-]{1,63}(?:\.[\w-]{1,63})*)(?::(\d{1,5}))?"
ADDRESS = re.compile(rf"https?://{HOST}(/[\w.~%:@/-]*)?", re.ASCII)


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    api_key: str = field(repr=False)
    timeout: float

    def __post_init__(self) -> None:
        found = ADDRESS.fullmatch(self.base_url)
        if not found or int(found[2] or 0) > 65535:
            raise ModelError(
                _("The address must look like https://example.com/v1, with no key or ? in it.")
            )
        if not re.fullmatch("[!-~]*", self.api_key):
            raise ModelError(_("A key has no spaces or accents. Copy it again."))
        address = urlsplit(self.base_url)
        has_key = self.api_key and not self.api_key.startswith(browser.PAGE_KEY)
        if has_key and address.scheme == "http" and address.hostname not in LOOPBACK:
            raise ModelError(_("Over http://, anyone on the way can read a key. Use https://."))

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
