"""Where a key may go. The page has a copy: both pass tests/unit/providers/addresses.json."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from petit_agent.language import _
from petit_agent.providers.wire import LOOPBACK

# No user name, query or fragment: an address is shown and saved, so it must not hold a key.
HOST = r"(\[[0-9a-f:]+\]|[\w-]{1,63}(\.[\w-]{1,63})*)(:\d{1,5})?"


def address_fault(base_url: str, key: str) -> str | None:
    """Why this address and this key cannot be used together, if they cannot."""
    address = None
    if re.fullmatch(rf"https?://{HOST}(/[\w.~%:@/-]*)?", base_url, re.ASCII):
        with suppress(ValueError):  # A port past 65535, or brackets around no IPv6 address.
            address, _port = urlsplit(base_url), urlsplit(base_url).port
    if not address:
        return _("The address must look like https://example.com/v1, with no key or ? in it.")
    if not re.fullmatch("[!-~]*", key):
        return _("A key has no spaces or accents. Copy it again.")
    if key and address.scheme == "http" and address.hostname not in LOOPBACK:
        return _("Over http://, anyone on the way can read a key. Use https://.")
    return None
