"""What must be there before any long step. `make` runs this before it installs anything."""

import errno
import os
import shutil
import socket
import subprocess

from petit_build.errors import BuildError

MINIMUM_NODE = 20


def require_node() -> None:
    advice = f"Install Node.js {MINIMUM_NODE} or newer, with npm, from https://nodejs.org."
    for program in ("node", "npm"):
        if not shutil.which(program):
            raise BuildError(f"The build needs {program}, which is not on PATH. {advice}")
    version = subprocess.check_output(["node", "--version"], text=True).strip()
    if int(version.lstrip("v").split(".")[0]) < MINIMUM_NODE:
        raise BuildError(f"Node.js {version} is too old. {advice}")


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
