"""The servers that browser tests talk to, all on loopback."""

import socketserver
import threading
from contextlib import suppress

from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.responses import Response
from starlette.routing import Mount, Router

from petit_build.prerequisites import listen
from petit_lite.server import SiteFiles, web_server

SUB_PATH = "/a/b"
# Chromium is told that this name is loopback. Being plain http, it is not a secure context.
CLASSROOM_HOST = "classroom.test"
# Chromium itself calls this one whenever a page has a form. It is blocked, but not held against us.
AUTOFILL_HOST = "content-autofill.googleapis.com"


class StaticHost:
    """Serves folders, given as {sub-path: folder}. `url` is the first one's address.

    `requests` lists the paths asked for, and those that contain a string of `failing` get a 503.
    """

    def __init__(self, folders, max_age=0):
        self.port = 0
        self.max_age = max_age
        self.requests = []
        self.failing = set()
        self.publish(folders)
        self.start()
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = f"{self.origin}{next(iter(folders))}/"
        self.classroom_url = self.url.replace("127.0.0.1", CLASSROOM_HOST)

    def publish(self, folders):
        sites = [Mount(path, SiteFiles(site, self.max_age)) for path, site in folders.items()]
        self._app = ExceptionMiddleware(Router(sites))

    async def __call__(self, scope, receive, send):
        self.requests.append(scope["path"])
        fails = any(part in scope["path"] for part in self.failing)
        await (Response(status_code=503) if fails else self._app)(scope, receive, send)

    def start(self):
        """After `stop`, this listens on the same port again."""
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self._server = web_server(self)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()


class RefusingProxy(socketserver.ThreadingTCPServer):
    """Records and drops what a browser sends to other hosts. It forwards nothing.

    Unlike Playwright's routes, a proxy sees every worker and leaves the HTTP cache on.
    """

    daemon_threads = True

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            with suppress(ConnectionError):
                line = self.rfile.readline().decode()
                if line and AUTOFILL_HOST not in line:
                    self.server.requests.append(line.split()[1])

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.requests = []
        self.settings = {
            "server": f"http://127.0.0.1:{self.server_address[1]}",
            "bypass": f"127.0.0.1,localhost,{CLASSROOM_HOST}",
        }
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
