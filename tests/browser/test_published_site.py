"""The built folder as a teacher publishes it."""

import gzip
import hashlib
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from petit_build.paths import LITE
from petit_lite.licences import BUILD_TOOLS
from petit_lite.offline import WORKER
from petit_lite.runtime.packages import LOCK

LEARNERS = 30


@contextmanager
def serving(*command, **options):
    """Run a command that serves the site, and give the address that it prints."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            yield re.match(r"Open (http://127\.0\.0\.1:\d+/)", server.stdout.readline())[1]
        finally:
            server.terminate()


@pytest.mark.full
def test_a_whole_class_downloads_a_lesson_at_once(site):
    listing = (site / WORKER).read_text(encoding="utf-8").partition("\n")[0]
    contents = json.loads(listing.removeprefix("self.contents = ").removesuffix(";"))
    paths = ["en/01-llm.html", *contents["groups"]["page"], *contents["groups"]["python"]]
    assert any(path.endswith(".wasm") for path in paths)
    bell = Barrier(LEARNERS)

    def first_visit(url):
        browser = build_opener(ProxyHandler({}))
        bell.wait()
        hashes = []
        for path in paths:
            with browser.open(Request(url + path, headers={"accept-encoding": "gzip"})) as response:
                body = response.read()
            body = gzip.decompress(body) if response.headers["content-encoding"] else body
            hashes.append(hashlib.sha256(body).digest())
        return hashes

    with (
        serving(sys.executable, "-m", "petit_lite", "serve", site, "--port", "0") as url,
        ThreadPoolExecutor(LEARNERS) as classroom,
    ):
        received = list(classroom.map(first_visit, [url] * LEARNERS))
    expected = [hashlib.sha256((site / path).read_bytes()).digest() for path in paths]
    assert received == [expected] * LEARNERS


def test_the_footer_leads_to_the_licence_of_every_package(site_url, page):
    page.goto(f"{site_url}fr/index.html")
    with page.expect_response("**/licences.txt") as licences:
        page.get_by_role("link", name="Licences").click()
    _introduction, *sections = licences.value.text().split("#" * 80)
    texts = {
        package.split()[0].lower().replace("_", "-"): text
        for packages, text in zip(sections[::2], sections[1::2], strict=True)
        for package in packages.strip().splitlines()
    }
    npm = json.loads((LITE / "package.json").read_bytes())["dependencies"]
    pypi = re.findall(r"^([\w-]+)==", LOCK.read_text(), re.MULTILINE)
    assert {name for name in [*npm, *pypi] if not name.startswith(BUILD_TOOLS)} <= texts.keys()
    assert [package for package, text in texts.items() if not text.strip()] == []
    assert "Mozilla Public License" in texts["pyodide"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in texts["cpython"]
    assert "SIL OPEN FONT LICENSE" in texts["@fontsource/fraunces"].upper()
    assert "JupyterLite Contributors" in texts["jupyterlite-core"]
