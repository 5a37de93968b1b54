"""One static host behind one slow link. It throttles at the server, so workers count too."""

import asyncio
import time

from tests.browser.hosts import StaticHost

BYTES_PER_SECOND = 20_000_000 / 8
LATENCY_SECONDS = 0.040
CHUNK = 16_384
# A timer that fires late must not slow the link: this much lateness is made up for.
SLACK_SECONDS = 0.020


class SlowHost(StaticHost):
    """Responses share the link, a chunk at a time. `sent` lists (clock time, bytes)."""

    def __init__(self, folders):
        self.sent = []
        self.is_slow = True
        self._link_free_at = 0.0
        super().__init__(folders, max_age=600)

    def bytes_sent(self, since, until):
        return sum(size for moment, size in self.sent if since <= moment <= until)

    async def __call__(self, scope, receive, send):
        if not self.is_slow:
            return await super().__call__(scope, receive, send)

        async def send_slowly(message):
            body = message.get("body")
            if not body:
                return await send(message)
            for start in range(0, len(body), CHUNK):
                chunk = body[start : start + CHUNK]
                await self._cross(len(chunk))
                more = start + CHUNK < len(body) or message.get("more_body", False)
                await send({"type": message["type"], "body": chunk, "more_body": more})

        await asyncio.sleep(LATENCY_SECONDS)
        await super().__call__(scope, receive, send_slowly)

    async def _cross(self, size):
        now = time.monotonic()
        start = self._link_free_at if self._link_free_at > now - SLACK_SECONDS else now
        self._link_free_at = start + size / BYTES_PER_SECOND
        await asyncio.sleep(self._link_free_at - now)
        self.sent.append((time.time(), size))
