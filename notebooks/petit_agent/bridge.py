"""Blocking calls from Python to the lesson page: input(), the in-page model, provider requests."""

import builtins
import getpass
import json
import sys
from collections.abc import Callable
from typing import Any

from petit_agent.language import _

# The site's workers provide this module, in a lesson page and in JupyterLite.
_PAGE = "_petit_page"
# Any worker of the site provides this one: see course/stop.py.
_STOP = "_petit_stop"


class BridgeError(Exception):
    """The page could not answer. The message says why."""


class BridgeUnavailable(BridgeError, EOFError):
    """Python cannot wait for a page here. For input(), that is the end of the input."""


def in_page() -> bool:
    """Whether this Python runs in a lesson page or the site's JupyterLite, not on a computer."""
    return _PAGE in sys.modules


def in_jupyterlite() -> bool:
    return hasattr(sys.modules.get(_PAGE), "passed")


def record_pass(exercise: str, code: str) -> None:
    """In JupyterLite, where Python does the checking unasked. This does not wait for the page."""
    sys.modules[_PAGE].passed(exercise, code)


def raise_if_stopped() -> None:
    """After Stop nothing more is asked or judged, even if the reader's code has caught it."""
    button = sys.modules.get(_STOP)
    if button and button.is_asked():
        button.take()
        raise KeyboardInterrupt


def call(kind: str, payload: object = None) -> Any:
    """Wait for what the page's `kernel.serve(kind, ...)` answers. Both ways carry JSON."""
    page = sys.modules.get(_PAGE)
    if page is None:
        raise BridgeUnavailable(_("This only works in a lesson page."))

    request = json.dumps(payload, allow_nan=False)
    reply = None
    if page.suspends:
        from pyodide.ffi import run_sync

        reply = run_sync(page.call(kind, request))
    elif page.blocks:
        reply = page.call(kind, request)
    raise_if_stopped()
    if reply is None:
        raise _cannot_wait()

    answer = json.loads(reply)
    if "error" in answer:
        raise BridgeError(answer["error"])
    return answer["value"]


def page_input(prompt: object = "", /) -> str:
    """Show the prompt, and return the line that the reader types."""
    return str(call("input", {"prompt": str(prompt), "password": False}))


def page_getpass(prompt: str = "Password: ", stream: object = None, **options: object) -> str:
    """Like input(), but what the reader types stays hidden."""
    return str(call("input", {"prompt": str(prompt), "password": True}))


def take_over_input() -> None:
    """Runs before each cell of a page, because JupyterLite's kernel puts its own back each time."""
    builtins.input = page_input
    getpass.getpass = page_getpass


def explain_lost_input() -> None:
    """Runs before each cell in JupyterLite, whose input() gives None when it cannot wait."""
    builtins.input = _checked(builtins.input)
    getpass.getpass = _checked(getpass.getpass)


def _checked(ask: Callable[[str], str | None]) -> Callable[..., str]:
    def checked(prompt: object = "", *_others: object, **_options: object) -> str:
        raise_if_stopped()
        answer = ask(str(prompt))
        raise_if_stopped()
        if answer is None:
            raise _cannot_wait()
        return answer

    return checked


def _cannot_wait() -> BridgeUnavailable:
    return BridgeUnavailable(
        _(
            "In this browser, Python cannot wait for the page, so input() and real models "
            "do not work. Open the course at an https address, outside private browsing, "
            "or in a recent Chrome or Edge."
        )
    )
