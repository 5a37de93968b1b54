"""One HTTP request from ordinary Python. No redirect is followed: it would take the key along."""

import time
import urllib.request
from http.client import HTTPException
from typing import NamedTuple
from urllib.error import URLError
from urllib.parse import urlsplit

MAX_REPLY_BYTES = 10_000_000
LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Request(NamedTuple):
    url: str
    headers: dict[str, str]
    body: str
    timeout: float


class Reply(NamedTuple):
    status: int
    text: str = ""
    retry_after: str = ""


def send(request: Request) -> Reply:
    """Raise TimeoutError when the whole reply takes too long, another OSError when none comes."""
    # Unlike urlopen, this opener has no handler for redirects or for error statuses.
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler())
    if urlsplit(request.url).hostname not in LOOPBACK:
        opener.add_handler(urllib.request.ProxyHandler())
    # Some firewalls answer 403 to urllib's own name.
    opener.addheaders = [("User-Agent", "petit-agent")]
    post = urllib.request.Request(request.url, request.body.encode(), request.headers)
    deadline = time.monotonic() + request.timeout
    body = bytearray()
    try:
        with opener.open(post, timeout=request.timeout) as response:
            while len(body) <= MAX_REPLY_BYTES and (chunk := response.read1(65_536)):
                if time.monotonic() > deadline:
                    raise TimeoutError
                body += chunk
    except URLError as error:
        raise error.reason if isinstance(error.reason, OSError) else error from None
    except HTTPException as error:
        raise ConnectionError from error
    retry_after = response.headers.get("retry-after", "")
    return Reply(response.status, body.decode(errors="replace"), retry_after)
