"""Firefox and WebKit, through Selenium. Run as a module, this installs what is missing."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from selenium import webdriver

from petit_build.paths import ROOT
from tests.browser.chromium import apt_install

DEBIAN_PACKAGES = {
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}
# Debian has no geckodriver. With neither this copy nor one on PATH, Selenium downloads its own.
GECKODRIVER = ROOT / ".venv" / "geckodriver"


def find_geckodriver():
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=GECKODRIVER / "bin")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(find_geckodriver())) as driver:
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


def missing_packages():
    return [package for program, package in DEBIAN_PACKAGES.items() if not shutil.which(program)]


def install():
    if missing_packages():
        apt_install(*missing_packages())
    if missing_packages():
        sys.exit(
            f"These tests need Debian's browsers: sudo apt install {' '.join(missing_packages())}"
        )
    if not find_geckodriver() and shutil.which("micromamba"):
        create = ["micromamba", "create", "-qy", "-p", GECKODRIVER, "-c", "conda-forge"]
        subprocess.run([*create, "geckodriver"], check=True)


if __name__ == "__main__":
    install()
