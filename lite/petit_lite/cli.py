"""The `petit-agent` command. It imports the build late: the extra `site` may be missing."""

import argparse
import logging
import socket
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

from petit_build.errors import BuildError
from petit_build.prerequisites import listen, require_node
from petit_lite import authoring

LOOPBACK = "127.0.0.1"


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    _show_progress()
    try:
        if options.command == "check":
            _check(options.host, options.port)
            return 0
        _require_site_extra()
        from petit_notebooks.course import using

        with using(options.course):
            return options.run(options) or 0
    except (BuildError, OSError) as error:
        print(f"petit-agent: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 0 if options.command == "serve" else 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="petit-agent",
        description="Build or serve the Petit Agent course, or your own, as a static site.",
        epilog="The first build downloads packages from npm and PyPI. Later builds reuse them "
        "from a per-user cache, which the variable PETIT_AGENT_CACHE can move.",
    )
    commands = parser.add_subparsers(dest="command", required=True)

    about = "build the course and serve it to a browser"
    serve = commands.add_parser("serve", help=about, description=about)
    serve.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="serve this folder, made by `petit-agent build`, and build nothing",
    )

    about = "write the site into a folder, for any static host"
    build = commands.add_parser("build", help=about, description=about)
    build.add_argument(
        "folder", type=Path, metavar="DIR", help="files that a build did not write are left alone"
    )

    serve.set_defaults(run=lambda options: _serve(options.host, options.port, options.folder))
    build.set_defaults(run=lambda options: _build(options.folder))

    for command in (serve, build, *authoring.add_commands(commands)):
        command.add_argument(
            "--course", type=Path, metavar="DIR", help="your own course; default: Petit Agent"
        )

    about = "check that Node.js is installed and that the port is free"
    check = commands.add_parser("check", help=about, description=about)

    for command in (serve, check):
        command.add_argument("--port", type=port, default=8000, metavar="N", help="default: 8000")
        command.add_argument(
            "--host",
            default=LOOPBACK,
            metavar="ADDRESS",
            help=f"default: {LOOPBACK}, this computer only; 0.0.0.0 lets the whole network in",
        )
    return parser


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _show_progress() -> None:
    for package in ("petit_lite", "petit_book", "petit_notebooks", "petit_build"):
        log = logging.getLogger(package)
        log.handlers = [logging.StreamHandler()]
        log.setLevel(logging.INFO)
        log.propagate = False


def _require_site_extra() -> None:
    if not all(map(find_spec, ("filelock", "jupyter_book", "jupyterlite_core", "uvicorn"))):
        raise BuildError(
            "This command needs the extra [site]. Install the same source again with it, "
            'for example: pip install ".[site]" in a clone.'
        )


def _check(host: str, port: int) -> None:
    require_node()
    listen(host, port).close()


def _build(folder: Path) -> None:
    from petit_lite.site import build_site

    build_site(folder)
    print(f"The site is in {folder}")


def _serve(host: str, port: int, folder: Path | None) -> None:
    from petit_build.cache import work_folder
    from petit_lite.output import require_whole
    from petit_lite.server import SiteFiles, web_server
    from petit_lite.site import build_site

    # A mistyped folder, such as ".", must not be shown to a whole classroom.
    if folder:
        require_whole(folder)
    # Before the build, so that a busy port is reported at once.
    with listen(host, port) as listener, ExitStack() as while_serving:
        port = listener.getsockname()[1]
        if folder is None:
            folder = while_serving.enter_context(work_folder("served", f"{host}:{port}"))
            build_site(folder)
        print(_invitation(host, port), flush=True)
        web_server(SiteFiles(folder)).run([listener])


def _invitation(host: str, port: int) -> str:
    if host in ("0.0.0.0", "::"):
        return (
            f"Open http://localhost:{port}/ (Ctrl+C stops). On the network, use this computer's "
            f"name or IP address: http://{socket.gethostname()}:{port}/"
        )
    address = f"[{host}]" if ":" in host else host
    return f"Open http://{address}:{port}/ (Ctrl+C stops)"
