"""Serve a built site as a static host does: files, gzip, and no special headers."""

import asyncio
import gzip
import os
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import uvicorn
from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

# Browsers refuse scripts and WebAssembly of the wrong type, and systems' own tables disagree.
TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".wasm": "application/wasm",
    ".gz": "application/gzip",
    ".ipynb": "application/x-ipynb+json",
    ".webmanifest": "application/manifest+json",
    ".whl": "application/zip",
    ".woff2": "font/woff2",
}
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

    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        # A published folder may also be a git clone, or hold someone's hidden files.
        if not any(part.startswith(".") for part in Path(path).parts):
            with suppress(OSError, ValueError):  # A name that no file could have.
                return super().lookup_path(path)
        return "", None

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = f"max-age={self.max_age}"
        response.headers["vary"] = "accept-encoding"
        if not isinstance(response, FileResponse):
            return response
        file, request = Path(response.path), Headers(scope=scope)
        response.headers["content-type"] = TYPES.get(file.suffix, response.headers["content-type"])
        if (
            any(kind in response.headers["content-type"] for kind in COMPRESSIBLE)
            and "gzip" in request.get("accept-encoding", "")
            and "range" not in request
        ):
            work = _compressed(file, response.headers["etag"])
            body = await asyncio.shield(asyncio.wrap_future(work))
            response.headers.update({"content-encoding": "gzip", "content-length": str(len(body))})
            del response.headers["accept-ranges"]
            return Response(body, response.status_code, response.headers)
        return response


def web_server(app: ASGIApp) -> uvicorn.Server:
    """Start it with `.run([listener])`."""
    return uvicorn.Server(
        uvicorn.Config(
            app, log_config=None, access_log=False, lifespan="off", timeout_graceful_shutdown=1
        )
    )
