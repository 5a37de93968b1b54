"""One HTTP request from Python in a browser's worker, which has no sockets."""

import asyncio
from typing import Any

from petit_agent import bridge
from petit_agent.language import _
from petit_agent.messages import ModelError
from petit_agent.providers.wire import Reply, Request

# What Python holds in place of a key typed in the model menu: lite/src/models/ has the real one.
PAGE_KEY = "key-held-by-the-page"
REDIRECTED = Reply(307)


def send(request: Request) -> Reply:
    if request.headers.get("Authorization", "").startswith(f"Bearer {PAGE_KEY}"):
        return _ask_the_page(request)
    return _send_from_the_worker(request)


def _ask_the_page(request: Request) -> Reply:
    try:
        answer = bridge.call("http", request._asdict())
    except bridge.BridgeError as error:
        raise ModelError(str(error)) from None
    match answer.get("failure"):
        case "timeout":
            raise TimeoutError
        case "network":
            raise ConnectionError
        case "not-chosen":
            raise ModelError(
                _("This model is no longer the one in the model menu. Call get_model() again.")
            )
    return Reply(**answer)


def _send_from_the_worker(request: Request) -> Reply:
    from js import URL, XMLHttpRequest
    from pyodide.ffi import JsException, can_run_sync, run_sync

    bridge.raise_if_stopped()
    # Stop cannot end a synchronous request, except by ending Python.
    can_suspend = can_run_sync()
    # XMLHttpRequest always follows redirects. Browsers remove one header when a redirect leaves
    # the origin, Authorization, which is why every client sends its key there and nowhere else.
    xhr = XMLHttpRequest.new()
    try:
        xhr.open("POST", request.url, can_suspend)
        xhr.timeout = int(request.timeout * 1000)
        for name, value in request.headers.items():
            xhr.setRequestHeader(name, value)
        xhr.send(request.body)
    except JsException as error:
        raise (TimeoutError if error.name == "TimeoutError" else ConnectionError) from None
    if can_suspend:
        try:
            ending = run_sync(_end_of(xhr))
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None
        finally:
            if xhr.readyState != xhr.DONE:
                xhr.abort()
        if ending != "load":
            raise TimeoutError if ending == "timeout" else ConnectionError
    if xhr.responseURL != URL.new(request.url).href:
        return REDIRECTED
    # Asking for a header that CORS hides would log an error in the console.
    headers = dict(line.split(": ", 1) for line in xhr.getAllResponseHeaders().splitlines())
    return Reply(xhr.status, xhr.responseText, headers.get("retry-after", ""))


def _end_of(xhr: Any) -> asyncio.Task[str]:
    """A task, which is what Stop cancels. Its result is the name of the request's last event."""
    events: asyncio.Queue[str] = asyncio.Queue()
    xhr.onload = xhr.onerror = xhr.ontimeout = lambda event: events.put_nowait(event.type)
    return asyncio.ensure_future(events.get())
