"""Find and launch Chromium. Run as a module, this installs it if it is missing."""

import os
import shutil
import subprocess
import sys

from tests.browser.hosts import CLASSROOM_HOST

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--host-resolver-rules=MAP {CLASSROOM_HOST} 127.0.0.1",
]


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)


def launch_options():
    # With no path, Playwright takes the Chromium that it downloaded.
    return {"executable_path": find_chromium(), "channel": "chromium", "args": FLAGS}


def can_use_apt():
    return shutil.which("apt-get") and os.geteuid() == 0


def apt_install(*packages):
    if can_use_apt():
        print(f"Installing {', '.join(packages)} with apt…", flush=True)
        quiet = {"env": os.environ | {"DEBIAN_FRONTEND": "noninteractive"}}
        subprocess.run(["apt-get", "update", "-qq"], **quiet)
        # The recommended packages include printer tools and a network daemon.
        install = ["apt-get", "install", "-qq", "--no-install-recommends", *packages]
        subprocess.run(install, stdout=subprocess.DEVNULL, **quiet)


def install():
    if not find_chromium():
        apt_install("chromium", "fonts-liberation")
    if not find_chromium():
        download = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        if subprocess.run([*download, "--with-deps"] if can_use_apt() else download).returncode:
            sys.exit("Chromium could not be installed. Put `chromium` on PATH, then try again.")


if __name__ == "__main__":
    install()
