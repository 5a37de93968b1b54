"""Serve a built site as a static host does: files, gzip, and no special headers."""

import asyncio
import errno
import gzip
import mimetypes
import os
import socket
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import uvicorn
from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

from petit_lite.errors import BuildError

# Browsers refuse scripts and WebAssembly of the wrong type, and systems' own tables disagree.
for _suffix, _type in {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".ipynb": "application/x-ipynb+json",
    ".webmanifest": "application/manifest+json",
    ".whl": "application/zip",
    ".woff2": "font/woff2",
}.items():
    mimetypes.add_type(_type, _suffix)

COMPRESSIBLE = ("text/", "json", "xml", "wasm")

_compressors = ThreadPoolExecutor()


@lru_cache(maxsize=4096)
def _compressed(file: Path, version: str) -> Future[bytes]:
    """A future, so that a class asking for one file at once shares one compression."""
    return _compressors.submit(lambda: gzip.compress(file.read_bytes(), compresslevel=6))


class SiteFiles(StaticFiles):
    def __init__(self, site: Path, max_age: int = 0) -> None:
        super().__init__(directory=site, html=True)
        self.max_age = max_age

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = f"max-age={self.max_age}"
        response.headers["vary"] = "accept-encoding"
        request = Headers(scope=scope)
        if (
            isinstance(response, FileResponse)
            and any(kind in response.headers["content-type"] for kind in COMPRESSIBLE)
            and "gzip" in request.get("accept-encoding", "")
            and "range" not in request
        ):
            work = _compressed(Path(response.path), response.headers["etag"])
            body = await asyncio.shield(asyncio.wrap_future(work))
            response.headers.update({"content-encoding": "gzip", "content-length": str(len(body))})
            del response.headers["accept-ranges"]
            return Response(body, response.status_code, response.headers)
        return response


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            other = port + 1 if 1024 <= port < 65535 else 8000
            raise BuildError(
                f"Port {port} is not available ({os.strerror(error.errno)}). Choose another: "
                f"make serve PORT={other}, or petit-agent serve --port {other}."
            ) from error
        raise BuildError(
            f"Cannot listen on {host}. Give --host an address of this computer, or 0.0.0.0."
        ) from error


def web_server(app: ASGIApp) -> uvicorn.Server:
    """Start it with `.run([listener])`."""
    return uvicorn.Server(
        uvicorn.Config(
            app, log_config=None, access_log=False, lifespan="off", timeout_graceful_shutdown=1
        )
    )
